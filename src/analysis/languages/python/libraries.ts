import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  ioNames: {
    database: /\b(psycopg\d?|asyncpg|sqlalchemy|prisma|pymongo)\b/,
    HTTP: /\b(httpx|urllib\d?|urlopen|aiohttp)\b|^(\w+ )*requests (get|post|put|patch|delete|request|session)\b/,
    'file system': /\b(pathlib|shutil|builtins open)\b/,
  },
  requests: /\bplaywright\b/,
  mocking: /mockito/i,
  containers: /testcontainers/i,
};
