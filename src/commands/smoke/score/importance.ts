/** Criticality, core flows and coverage value. */
import type { InventoryFile, ScoredFile } from '../../../model/smoke.js';
import { plural, wordsOf } from '../../../model/words.js';
import { folderOf } from '../../../model/paths.js';
import { SCREEN, subjectNameOf } from './names.js';
import type { Subject } from './production.js';
import type { Rating } from './rating.js';

interface Flow {
  flow: string;
  /** What marks it in the name of a subject or a folder. */
  named: RegExp;
  /** What marks it in titles, where words such as "home" and "launch" mostly mean something else. */
  titled: RegExp;
}

function anyOf(words: string): RegExp {
  return new RegExp(`(?:^| )(?:${words})s?(?: |$)`);
}

function flowOf(flow: string, words: string, inNamesOnly?: string): Flow {
  return { flow, named: anyOf(inNamesOnly ? `${words}|${inNamesOnly}` : words), titled: anyOf(words) };
}

const FLOWS = [
  flowOf('login', 'log ?in|log ?out|sign ?in|sign ?up', 'o?auth|authentication|\\w+ authenticator$'),
  flowOf(
    'launch',
    'app launch|launch(?:ing|es)? (?:the )?app|app start ?up|cold start',
    'launch$|launch screen|startup|app delegate|main activity',
  ),
  flowOf('home', 'home (?:screen|page|feed|tab)', 'home(?! (?:dir|directory|folder|path|kit))'),
  flowOf('routing', 'routing', 'router|navigator|navigation(?! (?:bar|rail|item|icon|button))|nav (?:host|graph)'),
  flowOf('deep links', 'deep ?link(?:ing)?|universal link'),
  flowOf('payment', 'payment|purchase', 'checkout|billing|paywall'),
];

const DATA_FORMAT = /\b(?:encod(?:er|ing)|decod(?:er|ing)|seriali[sz](?:er|ation)|parser|codec)$/;
/** What carries or keeps the app's data. */
const PLUMBING = /\b(?:transport|connection|sync|backend|client|session|store|storage|database|repository)$/;
const ROLES: [score: number, label: string, RegExp][] = [
  [4, 'view model', /\bview ?model$/],
  [4, 'presenter', /\bpresenter$/],
  [4, 'store', /\b(?:store|reducer)$/],
  [4, 'use case', /\b(?:use ?case|interactor)$/],
  [4, 'repository', /\brepository$/],
  [3, 'data layer', /\b(?:dao|database|storage|data source|migration|cache)$/],
  [3, 'transport', /\b(?:transport|connection|sync|backend)$/],
  [3, 'data format', DATA_FORMAT],
  [3, 'security', /\b(?:tls|ssl|server trust|certificate|pinning|keychain|crypto|encryption)\b/],
  [3, 'app state', /\bapp state$/],
  [3, 'service', /\b(?:service|manager|client|api|worker|controller|handler|interceptor|middleware)$/],
  [3, 'screen', /\b(?:screen|activity|fragment|page|dialog)$/],
];
const COSMETIC = anyOf('formatter|formatting|animation|animator|theme|colou?r|font|icon|style|typography|edge case');
const UTILITY = /\b(?:util|extension|helper|mapper)s?$/;
const DATA_FOLDER = /^(?:storage|database|persistence|db)$/i;
const SIDE_FEATURE = anyOf(
  'about|licen[cs]e|acknowledge?ment|legal|change ?log|whats new|release note|debug|developer option|feedback|bug report|funding|donation|app review|review prompt',
);
const TOOLING = /(?:^|\/)(?:lint|lint-rules|build-logic|build-plugins?|buildSrc)\//;
/** Lines of code from which a file holds some of the app's logic, and much of it. */
const LINES = { some: 40, much: 100 };

export function flowsWith(configured: readonly string[]): Flow[] {
  const own = configured.filter((name) => wordsOf(name) !== '');
  return [...FLOWS, ...own.map((name) => flowOf(name, wordsOf(name).replaceAll(' ', ' ?')))];
}

/** The start of a reversed domain, as in com/home/app, names a company and no feature. Nor does a source set. */
function featureFolders(path: string): string[] {
  return folderOf(path)
    .replace(/\bsrc\/\w+(?=\/(?:java|kotlin)\b)/, 'src')
    .replace(/\/(?:java|kotlin)\/(?:com|org|net|io|dev)\/[^/]+/, '')
    .split('/');
}

function isCosmetic(words: string): boolean {
  return COSMETIC.test(words) && !ROLES.some(([, , pattern]) => pattern !== DATA_FORMAT && pattern.test(words));
}

/** The names around a test file, each with its words, which every flow asks for. */
interface Names {
  subject: Name;
  folders: Name[];
  titles: string[];
}

interface Name {
  name: string;
  words: string;
}

function namesOf({ file, tests }: InventoryFile): Names {
  const name = subjectNameOf(file);
  return {
    subject: { name, words: wordsOf(name) },
    folders: featureFolders(file).map((each) => ({ name: each, words: wordsOf(each.replace(/(?:UI)?Tests$/, '')) })),
    titles: tests.map((test) => wordsOf([...test.suite, test.name].join(' '))),
  };
}

function evidenceOf({ flow, named, titled }: Flow, { subject, folders, titles }: Names): string | undefined {
  if (named.test(subject.words)) return `${flow} flow: ${subject.name}`;
  const folder = folders.find(({ words }) => named.test(words));
  if (folder && !isCosmetic(subject.words) && !UTILITY.test(subject.words))
    return `${flow} flow: in the folder ${folder.name}`;
  const count = titles.filter((title) => titled.test(title)).length;
  return count >= 2 && count * 2 >= titles.length ? `${flow} flow: ${count} of ${titles.length} test names` : undefined;
}

/** A flow in the subject's own name outweighs it, and so does one that the team has configured. */
function sideFeatureOf(names: Names, flows: readonly Flow[]): string | undefined {
  const { subject, folders } = names;
  const isFlow = flows.some((flow) =>
    FLOWS.includes(flow) ? flow.named.test(subject.words) : evidenceOf(flow, names),
  );
  return isFlow ? undefined : [subject, ...folders].find(({ words }) => SIDE_FEATURE.test(words))?.name;
}

/** Its lines, where much depends on it. Screens lead to each other, which makes none of them a foundation. */
function weightOf(name: string, subject: Subject | undefined): number {
  return subject?.reach && !SCREEN.test(wordsOf(name)) ? subject.lines : 0;
}

export function criticalityOf(
  inventory: InventoryFile,
  known: { subject: Subject | undefined; speciality: ScoredFile['speciality']; flows: readonly Flow[] },
): { criticality: Rating; flows: string[] } {
  const name = subjectNameOf(inventory.file);
  if (known.speciality === 'screenshot') return { criticality: [1, `appearance only: ${name}`], flows: [] };
  const { subject } = known;
  const names = namesOf(inventory);
  const side = sideFeatureOf(names, known.flows);
  if (side && !subject?.core && weightOf(name, subject) < LINES.much) {
    return { criticality: [isCosmetic(wordsOf(name)) ? 1 : 2, `a side feature: ${side}`], flows: [] };
  }
  const covered = known.flows.flatMap((each) => {
    const evidence = evidenceOf(each, names);
    return evidence ? [{ flow: each.flow, evidence }] : [];
  });
  return {
    criticality: covered[0] ? [5, covered[0].evidence] : rateSubject(inventory.file, name, subject),
    flows: [...new Set(covered.map(({ flow }) => flow))],
  };
}

function rateSubject(file: string, name: string, subject: Subject | undefined): Rating {
  const words = wordsOf(name).replace(/ impl$/, '');
  const role = ROLES.find(([, , pattern]) => pattern.test(words));
  if (TOOLING.test(file)) return [1, `build tooling: ${name}`];
  const lines = weightOf(name, subject);
  const weight = `${subject?.reach} or more production files depend on the ${lines} lines of ${subject?.name}, ${subject?.dependents} of them directly`;
  if (lines >= LINES.much && PLUMBING.test(words)) return [5, `carries the app's data: ${weight}`];
  if (role?.[0] === 4) return [4, `${role[1]}: ${name}`];
  // Every screen uses the theme, and that does not put it on the critical path.
  if (isCosmetic(words)) return [1, `formatting, cosmetics or edge cases: ${name}`];
  if (subject?.core) {
    return [4, `core code: ${subject.dependents} of ${subject.among} production files use ${subject.name}`];
  }
  if (subject?.coreUser && DATA_FORMAT.test(words)) {
    return [4, `data format of core code: ${subject.coreUser} uses ${subject.name}`];
  }
  if (lines >= LINES.much) return [4, `much depends on it: ${weight}`];
  if (role) return [role[0], `${role[1]}: ${name}`];
  if (subject?.coreUser) return [3, `supports core code: ${subject.coreUser} uses ${subject.name}`];
  const folder = featureFolders(file).find((each) => DATA_FOLDER.test(each));
  if (folder) return [3, `data layer: in the folder ${folder}`];
  if (lines >= LINES.some) return [3, `much depends on it: ${weight}`];
  return [2, `no sign of a critical flow: ${name}`];
}

export function coverageValueOf(subject: Subject | undefined): Rating {
  if (!subject) return [3, 'subject not identified'];
  const { name, dependents, deprecated } = subject;
  if (deprecated) return [1, `${name} is deprecated`];
  if (dependents === 0) return [2, `no other production file names ${name}`];
  const score = subject.core || dependents >= 10 ? 5 : dependents >= 4 ? 4 : 3;
  return [score, `${name} is used by ${plural(dependents, 'production file')}`];
}
