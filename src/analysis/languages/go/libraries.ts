import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  ioNames: { database: /\bsql(mock|x)\b/, HTTP: /\b(round tripper|httpx)\b/, 'file system': /\bafero\b/ },
  requests: /\b(?:playwright|httptest\.NewRequest)\b/,
  mocking: /gomock|\bmoq\b|testify/i,
  services: {
    hint: /(?:sqlx?|gorm)\.(?:Open|Connect|MustConnect)\(|pgx/,
    paths: /(?:^|\/)(?:sqlx?|gorm|pgx(?:\/v\d)?|pgxpool)\.(?:Open|Connect|MustConnect|New)\(\)/,
  },
  containers: /testcontainers|dockertest/i,
};
