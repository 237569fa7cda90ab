import type { Libraries } from '../contract/libraries.js';

export const libraries: Libraries = {
  pure: /^(?:@assert|this\.assert(?!Num|Template|Logs)\w+|pytest(?:$|\.(?:raises|approx))|(?:re|math|len|str|int|float|bool|list|dict|set|tuple|range|sorted|reversed|sum|min|max|abs|round|any|all|zip|map|filter|enumerate|isinstance|print|(?:Value|Type|Key)Error)\b)/,
  ioNames: {
    database: /\b(psycopg\d?|asyncpg|sqlalchemy|prisma|pymongo)\b/,
    HTTP: /\b(httpx|urllib\d?|urlopen|aiohttp)\b|^(\w+ )*requests (get|post|put|patch|delete|request|session)\b/,
    'file system': /\b(pathlib|shutil|builtins open)\b/,
  },
  requests: /\bplaywright\b/,
  mocking: /mockito/i,
  services: {
    hint: /[cC]lient\b|live_server|LiveServer|API\w*TestCase|\.connect\(|create_(?:async_)?engine/,
    paths:
      /^(?:this\.(?:async_)?client|~admin_client)\.(?:get|post|put|patch|delete|head|options|generic)\(\)|^~live_server\b|\.test_client\(\)|^(?:django|rest_framework|channels|fastapi|starlette|litestar)\.[\w.]*test[\w.]*(?:Client|LiveServerTestCase|API(?:Transaction)?TestCase)\b|^(?:psycopg2?|asyncpg|pymysql|MySQLdb)\.connect\(\)|^sqlalchemy\.[\w.]*create_(?:async_)?engine\(\)/,
  },
  containers: /testcontainers/i,
};
