import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  pure: /^(?:(?:(?:org\.(?:junit|testng|assertj)|kotlin\.test|io\.kotest)\.[\w.]+\.|kotlin\.test\.|Assert(?:ions)?\.)?(?:assert(?:Equals|NotEquals|True|False|Null|NotNull|That)|shouldBe)\b|(?:java\.util\.)?(?:Math|String|StringBuilder|Integer|Long|Double|List|ArrayList|Map|HashMap|Set|Arrays|it|(?:list|map|set|mutableList|min|max)Of)\b)/,
  ioNames: { database: /\bjdbc\b/, HTTP: /\b(rest template|retrofit|feign)\b/ },
  requests: /^(?:this\.|~)?(?:mockMvc|webTestClient)\b|\b(?:MockMvc|playwright)\b/,
  mocking: /mockito|mockk/i,
  services: {
    hint: /SpringBootTest|Data(?:Jpa|Jdbc|Mongo)Test|WebMvcTest|QuarkusTest|MicronautTest|DriverManager|testApplication|inMemoryDatabaseBuilder/,
    paths:
      /\b(?:SpringBootTest|Data(?:Jpa|Jdbc|Mongo)Test|WebMvcTest|QuarkusTest|MicronautTest|DriverManager\.getConnection|Room\.inMemoryDatabaseBuilder)\b|\bktor\..*\btestApplication\b/,
  },
  containers: /testcontainers/i,
};
