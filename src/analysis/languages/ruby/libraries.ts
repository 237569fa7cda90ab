import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  ioNames: { process: /\bopen3\b/, database: /\bactive record\b/, HTTP: /\b(faraday|htt party|httpx)\b/ },
  requests: /\bplaywright\b/,
  containers: /testcontainers/i,
};
