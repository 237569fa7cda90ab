import { timeLimit, type TraitTable } from '../contract/traits.js';

const PATCH = /\.(?:patch(?:\.object)?|setattr)\(\)/;

export const traits: TraitTable = {
  terms: [
    { kind: 'timed-wait', match: /^asyncio\.wait_for\(\)$/, limit: timeLimit(1000, 1) },
    {
      kind: 'timed-wait',
      match:
        /^(?:threading|queue|concurrent|multiprocessing|subprocess)\..*\.(?:wait|join|get|result|acquire|communicate)\(\)$/,
      limit: timeLimit(1000),
    },
    {
      kind: 'clock',
      match:
        /^(?:time\.(?:time|monotonic|perf_counter)(?:_ns)?|datetime\.(?:datetime|date)\.(?:now|utcnow|today)|django\.utils\.timezone\.now|(?:arrow|pendulum)\.(?:utc)?now)\(\)/,
    },
    {
      kind: 'random',
      match: /^(?:random|numpy\.random)\.(?!default_rng)[a-z]\w*\(\)|^torch\.rand\w*\(\)|^faker\.Faker\(\)/,
    },
    {
      kind: 'random',
      match: /^(?:random\.Random|numpy\.random\.(?:default_rng|RandomState))\(\)/,
      text: /(?:Random|default_rng|RandomState)\(\)/,
    },
    {
      kind: 'shared-state',
      match:
        /^(?:os\.(?:environ\.(?:update|pop|setdefault|clear)|putenv|chdir)|sys\.(?:path|modules)\.(?:insert|append|pop)|locale\.setlocale)\(\)/,
    },
    { kind: 'ordering', match: /^pytest\.mark\.(?:order|dependency|run|incremental)\b/ },
    {
      kind: 'network',
      match:
        /^(?:(?:requests|httpx|aiohttp|urllib3)\.(?:\w+\(\)\.)?(?:get|post|put|patch|delete|head|request)|urllib\.request\.url(?:open|retrieve)|socket\.create_connection|smtplib\.SMTP)\(\)/,
    },
    {
      kind: 'io',
      match:
        /^(?:open\(\)|(?:subprocess|shutil|tempfile)\.\w+\(\)|os\.(?:system|remove|makedirs|mkdir)\(\)|(?:sqlite3|psycopg2?|pymysql)\.connect\(\)|sqlalchemy\.create_engine\(\)|pytest\.mark\.django_db)|\.(?:read|write)_(?:text|bytes)\(\)/,
    },
    { kind: 'screenshot', match: /\.(?:screenshot|save_screenshot|to_have_screenshot)\(\)/ },
    { kind: 'ui', match: /^(?:playwright|selenium|appium)\..*\(\)|(?:^|[.~])page\.goto\(\)/ },
    { kind: 'performance', match: /^(?:timeit\.|pytest\.mark\.benchmark|~benchmark(?:\.pedantic)?\(\))/ },
  ],
  remedies: [
    { kind: 'clock', match: /^(?:freezegun|time_machine)\.|^pytest\.mark\.freeze_time|^~(?:freezer|time_machine)\./ },
    { kind: 'clock', match: PATCH, text: /\b(?:time|datetime|now|monotonic)['",]/ },
    { kind: 'random', match: /\.(?:seed|manual_seed|seed_instance)\(\)/ },
    { kind: 'random', match: PATCH, text: /\brandom\b/ },
    {
      kind: 'network',
      match:
        /^~?(?:responses|respx|requests_mock|httpretty|vcr|aioresponses|httpx_mock|httpserver|httpbin|live_server)\b|^httpx\.\w+Transport\(\)|^pytest\.mark\.vcr/,
    },
    { kind: 'network', match: PATCH, text: /\b(?:requests|httpx|aiohttp|urllib3?|urlopen|socket|smtplib)\b/ },
  ],
  globals: /^(?:os\.environ|sys\.modules)\b/,
};
