import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  pure: /^(?:(?:assert(?:_eq|_ne)?|format|vec)!|(?:Some|None|Ok|Err|String|Vec)\b)/,
  ioNames: { database: /\bsqlx\b/, HTTP: /\breqwest\b/ },
  requests: /\bplaywright\b/,
  mocking: /mockall|mockito/i,
  services: {
    hint: /sqlx|diesel|actix_web/,
    paths: /^sqlx\W+(?:test\b|.*\bconnect\(\))|^diesel\b.*\bestablish\(\)|^actix_web\b.*\binit_service\(\)/,
  },
  containers: /testcontainers|dockertest/i,
};
