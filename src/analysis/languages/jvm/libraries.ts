import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  ioNames: { database: /\bjdbc\b/, HTTP: /\b(rest template|retrofit|feign)\b/ },
  requests: /^(?:this\.|~)?(?:mockMvc|webTestClient)\b|\b(?:MockMvc|playwright)\b/,
  mocking: /mockito|mockk/i,
  containers: /testcontainers/i,
};
