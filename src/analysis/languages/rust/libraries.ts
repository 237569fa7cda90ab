import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  ioNames: { database: /\bsqlx\b/, HTTP: /\breqwest\b/ },
  requests: /\bplaywright\b/,
  mocking: /mockall|mockito/i,
  containers: /testcontainers|dockertest/i,
};
