import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  mocking: /\bmoq\b|nsubstitute|fakeiteasy/i,
  services: {
    hint: /WebApplicationFactory|TestServer|Connection\(/,
    paths: /\bWebApplicationFactory\b|\b(?:UseTestServer|(?:Sqlite|Npgsql|MySql)Connection)\(\)/,
  },
  containers: /testcontainers/i,
};
