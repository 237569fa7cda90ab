import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  pure: /^(?:(?:[\w.]+\.)?(?:Classic)?Assert\.(?:Equal|NotEqual|AreEqual|AreNotEqual|(?:Is)?(?:True|False|Null|NotNull)|That)\(|(?:System\.)?(?:Is|Math|[sS]tring|int|decimal|double|List|Dictionary)\b)/,
  mocking: /\bmoq\b|nsubstitute|fakeiteasy/i,
  services: {
    hint: /WebApplicationFactory|TestServer|Connection\(/,
    paths: /\bWebApplicationFactory\b|\b(?:UseTestServer|(?:Sqlite|Npgsql|MySql)Connection)\(\)/,
  },
  containers: /testcontainers/i,
};
