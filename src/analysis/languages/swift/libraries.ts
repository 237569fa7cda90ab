import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  ioNames: { HTTP: /\burl session\b/ },
  containers: /testcontainers/i,
};
