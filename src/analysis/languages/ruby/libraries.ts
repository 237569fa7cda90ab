import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  pure: /^(?:this\.)?(?:expect|_|eq|eql|be|be_(?:nil|truthy|falsey|empty)|include|match|assert|refute|(?:assert|refute)_(?:equal|nil|includes|match|empty))\(\)/,
  shellLiterals: true,
  ioNames: { process: /\bopen3\b/, database: /\bactive record\b/, HTTP: /\b(faraday|htt party|httpx)\b/ },
  requests: /\bplaywright\b/,
  containers: /testcontainers/i,
};
