import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  pure: /^(?:testing(?:$|\.T(?:$|\.(?:Errorf?|Fatalf?|Run|Parallel|Helper|Logf?)\())|github\.com\/stretchr\/testify\/(?:assert|require)(?:$|\.(?!\w*(?:File|Dir|HTTP)))|(?:github\.com\/onsi\/gomega\.)?(?:Expect|Equal|BeTrue|BeFalse)\(|fmt(?:$|\.(?:Sprint|Errorf))|(?:strings|strconv|math|slices|sort|errors|len|append|make|min|max|string|int|int64|float64|_)(?:$|[.(]))/,
  ioNames: { database: /\bsql(mock|x)\b/, HTTP: /\b(round tripper|httpx)\b/, 'file system': /\bafero\b/ },
  requests: /\b(?:playwright|httptest\.NewRequest)\b/,
  mocking: /gomock|\bmoq\b|testify/i,
  services: {
    hint: /(?:sqlx?|gorm)\.(?:Open|Connect|MustConnect)\(|pgx/,
    paths: /(?:^|\/)(?:sqlx?|gorm|pgx(?:\/v\d)?|pgxpool)\.(?:Open|Connect|MustConnect|New)\(\)/,
  },
  containers: /testcontainers|dockertest/i,
};
