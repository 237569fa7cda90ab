import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  ioNames: { database: /\bsql(mock|x)\b/, HTTP: /\b(round tripper|httpx)\b/, 'file system': /\bafero\b/ },
  requests: /\b(?:playwright|httptest\.NewRequest)\b/,
  mocking: /gomock|\bmoq\b|testify/i,
  containers: /testcontainers|dockertest/i,
};
