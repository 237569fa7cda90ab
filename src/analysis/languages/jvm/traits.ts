import type { Call } from '../contract/names.js';
import { argument } from '../contract/terms.js';
import { REAL_ADDRESS, timeLimit, type TraitTable } from '../contract/traits.js';

const UNITS: Record<string, number> = { MILLISECONDS: 1, SECONDS: 1000 };

/** `await(2, SECONDS)`, or a duration alone. */
function limitWithUnit(call: Call): number | undefined {
  const unit = argument(call, 1);
  const size = unit ? unit.kind === 'chain' && UNITS[unit.links.at(-1)?.name ?? ''] : 1;
  return size ? timeLimit(size, 0)(call) : undefined;
}

/** `await().atMost(2, SECONDS).until(…)` */
function limitInChain(call: Call): number | undefined {
  const links = call.links.filter(({ name }) => name === 'atMost' || name === 'timeout');
  return limitWithUnit({ ...call, links, target: call.target, evaluate: (code) => call.evaluate(code) });
}

const ON_DEVICE = /(?:^|\/)src\/android(?:Instrumented|Device)?Test\w*\//;
const STANDS_IN = /mockito|mockk|MockWebServer|WireMock|IntentsRule/;
const LOCAL_SERVER = /(?:^|[.~])(?:MockWebServer|WireMock\w*|HttpServer)\b|[sS]erver(?:\(\))?\.(?:url|enqueue)\(\)/;

/** On a device the app has its real transport, unless the test puts another in its place. */
function fetchesForReal(call: Call): boolean {
  const { path, text } = call.scope.file;
  return ON_DEVICE.test(path) && REAL_ADDRESS.test(String(call.evaluate(argument(call, 0)))) && !STANDS_IN.test(text);
}

export const traits: TraitTable = {
  terms: [
    {
      kind: 'sleep',
      match: /(?:Mockito|mockito\.kotlin)\.after\(\)|(?:^|\.)(?:answersWithDelay|AnswersWithDelay)\(\)/,
      limit: limitWithUnit,
    },
    { kind: 'sleep', match: /\.(?:set(?:Body|Headers)Delay|(?:body|headers)Delay|withFixedDelay|throttleBody)\(\)/ },
    { kind: 'sleep', match: /\bawait(?:\(\))?\.(?:.*\.)?(?:during|pollDelay)\(\)|^io\.kotest\..*\.continually\(\)/ },
    { kind: 'sleep', match: /^java\.util\.(?:Timer\(\)|concurrent\.(?:Executors|Scheduled)).*\.schedule\w*\(\)$/ },
    { kind: 'timed-wait', match: /\bawait\(\)\.(?:.*\.)?(?:atMost|timeout)\(\)\./, limit: limitInChain },
    { kind: 'timed-wait', match: /(?:Mockito|mockito\.kotlin)\.timeout\(\)$/, limit: limitWithUnit },
    { kind: 'timed-wait', match: /\.(?:await|awaitTermination|tryAcquire|poll|atMost)\(\)$/, limit: limitWithUnit },
    { kind: 'timed-wait', match: /\.get\(\)$/, text: /SECONDS\)$/, limit: limitWithUnit },
    {
      kind: 'clock',
      match: /(?:^|\.)System\.(?:currentTimeMillis|nanoTime)\(\)|(?:^|\.)Clock\.(?:System\.now|system\w*)\(\)/,
    },
    {
      kind: 'clock',
      match: /(?:^|\.)(?:(?:Instant|DateTime|(?:Local|Zoned|Offset)(?:Date|Time|DateTime))\.now|Date)\(\)/,
      text: /(?:now|Date)\(\)/,
    },
    {
      kind: 'random',
      match: /(?:^|\.)(?:Math\.random\(\)|ThreadLocalRandom\.current\(\)|Random\.(?:Default\.)?next\w+\(\))/,
    },
    { kind: 'random', match: /(?:^|\.)(?:(?:Secure)?Random|random|shuffled)\(\)/, text: /(?:[rR]andom|shuffled)\(\)/ },
    {
      kind: 'shared-state',
      match:
        /(?:^|\.)(?:System\.(?:set|clear)\w+|(?:Locale|TimeZone)\.setDefault)\(\)|(?:^|[.~])get(?:Default)?SharedPreferences\(\)/,
    },
    { kind: 'shared-state', match: /^~[A-Z]\w*\.getInstance\(\)/, text: /getInstance\(\)/ },
    { kind: 'ordering', match: /^org\.junit\.(?:.*\.)?(?:FixMethodOrder|TestMethodOrder|Order)\b/ },
    { kind: 'ordering', match: /^org\.testng\.annotations\.Test\b/, text: /\bdependsOn/ },
    {
      kind: 'network',
      match:
        /\.newCall\(\)\.(?:execute|enqueue)\(\)|^java\.net\.(?:UR[LI]\b.*\.(?:open(?:Connection|Stream)|readText)|http\.HttpClient\b.*\.send\w*)\(\)/,
    },
    {
      kind: 'network',
      // A getter of a part of an address only takes it apart.
      match:
        /^(?!javax?\.|kotlin\.).*[.~](?:fetch|load|download|request|connect|get(?=[A-Z])(?!\w*(?:Id|Name|Host|Domain|Path|Ur[il]|Type|Extension|Key)))\w*\(\)$/,
      when: fetchesForReal,
    },
    {
      kind: 'network',
      match: /[.~]clone(?:Repo\w*|Remote\w*)\(\)/,
      when: ({ scope }) => REAL_ADDRESS.test(scope.file.text) && !STANDS_IN.test(scope.file.text),
    },
    { kind: 'io', match: LOCAL_SERVER },
    {
      kind: 'network',
      match:
        /^(?:jakarta|javax)\.(?:ws\.rs\.client\.ClientBuilder\.new\w+|mail\..*Transport\b.*\.(?:connect|send\w*))\(\)/,
    },
    {
      kind: 'io',
      match:
        /^java\.(?:nio\.file\.Files\.|io\.(?:File(?:(?:In|Out)putStream|Reader|Writer)|RandomAccessFile)\(\)|io\.File\b.*\.(?:create|write|read|delete|mkdir)\w*\(\)|sql\.DriverManager\.)/,
    },
    {
      kind: 'io',
      match: /(?:^|\.)(?:ProcessBuilder\(\)|TemporaryFolder\b|Room\.\w*[dD]atabaseBuilder\(\))|^org\.testcontainers\./,
    },
    {
      kind: 'screenshot',
      match:
        /(?:^|[.~])(?:captureRoboImage|captureScreenRoboImage|captureToImage|compareScreenshot|takeScreenshot|getScreenshotAs)\(\)|(?:^|\.)(?:Paparazzi|Dropshots|RoborazziRule)\b|^com\.(?:facebook\.testing\.screenshot|android\.tools\.screenshot)\./,
    },
    { kind: 'screenshot', match: /(?:^|[.~])Screengrab\.screenshot\(\)/ },
    { kind: 'performance', match: /^(?:androidx\.benchmark|org\.openjdk\.jmh)\.|\.measureRepeated\(\)/ },
    {
      kind: 'ui',
      match:
        /^(?:androidx|android\.support)\.(?:test\.(?:espresso|uiautomator)|compose\.ui\.test|fragment\.app\.testing|glance\..*testing)/,
    },
    {
      kind: 'ui',
      match:
        /(?:^|\.)(?:[aA]ctivityScenario|ActivityTestRule|launchActivity\(\)|create\w*ComposeRule\(\)|run\w*ComposeUiTest\(\)|onView\(\)|Robolectric\.(?:build|setup)(?:Activity|Fragment)\(\))/,
    },
    { kind: 'simulated', match: /(?:^|[.~])(?:RunWith|ExtendWith)\(\)/, text: /Robolectric|AndroidJUnit4/ },
    { kind: 'simulated', match: /^org\.robolectric\./ },
  ],
  remedies: [
    { kind: 'network', match: LOCAL_SERVER },
    { kind: 'network', match: /(?:^|[.~])MockEngine\b/ },
    { kind: 'clock', match: /(?:^|\.)mockk?Static\(\)/, text: /\b(?:Instant|Clock|Local(?:Date|Time)\w*)\b/ },
  ],
};
