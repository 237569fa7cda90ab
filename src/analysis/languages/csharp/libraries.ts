import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  mocking: /\bmoq\b|nsubstitute|fakeiteasy/i,
  containers: /testcontainers/i,
};
