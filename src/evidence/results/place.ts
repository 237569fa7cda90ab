/** Finds the place of a failure in a stack trace, or in a runner's output. */
export interface Place {
  file: string | null;
  line: number | null;
}

interface Frame {
  file: string;
  line: number;
  /** The function, with its class, where the trace names it. */
  owner?: string;
}

const MAX_LINES = 500;
const MAX_LINE_LENGTH = 600;
const JVM = /^at (?:\S*\/)?([\w$.]+)\.([^.(]+)\(([\w$-]+\.\w+):(\d+)\)/;
const DOTNET = /^at (.+?) in (.+):line (\d+)/;
const PYTHON = /^File "(.+)", line (\d+)/;
const SOURCE = String.raw`\.(?:[cm]?[jt]sx?|vue|svelte|py|go|rs|rb|swift|java|kt|cs)`;
/** A path can hold spaces only where the text marks its start. */
const SPACED = new RegExp(
  String.raw`(?:^at (?:async )?|\(|^)((?:file:|[A-Z]:[\\/]|\.?/)[^:()]*${SOURCE}):(\d+)(?::|\)|$)`,
);
const BARE = new RegExp(String.raw`(?:^|[\s(['"])((?:[A-Za-z]:|file:)?[^\s:(['"]+${SOURCE}):(\d+)`);
const LIBRARY =
  /(?:^|\/)(?:node_modules|(?:site|dist)-packages|gems|rustc|\.cargo|lib\/(?:python|ruby)[\d.]*|pkg\/mod|src\/(?:testing|runtime|reflect))\/|^internal\/.*\.js$/;
const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*(?:[._](?:test|spec)|Tests?|Spec)\.\w+)$/;

/** With forward slashes, and without a leading `./`. */
export function plainPath(path: string): string {
  return path.replaceAll('\\', '/').replace(/^\.\//, '');
}

/** Whether one path is the end of the other. */
function isSameFile(a: string, b: string): boolean {
  const [first, second] = [`/${plainPath(a)}`, `/${plainPath(b)}`];
  return first.endsWith(second) || second.endsWith(first);
}

function pathOf(text: string): string {
  if (!text.startsWith('file:')) return text;
  const path = text.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '');
  return path.replaceAll(/(?:%[\dA-F]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString());
}

function frameOf(text: string): Frame | undefined {
  const jvm = JVM.exec(text);
  if (jvm) {
    const file = [...jvm[1]!.split('.').slice(0, -1), jvm[3]].join('/');
    return { file, line: Number(jvm[4]), owner: `${jvm[1]}.${jvm[2]}` };
  }
  const dotnet = DOTNET.exec(text);
  if (dotnet) return { file: dotnet[2]!, line: Number(dotnet[3]), owner: dotnet[1]! };
  const other = PYTHON.exec(text) ?? SPACED.exec(text) ?? BARE.exec(text);
  return other ? { file: pathOf(other[1]!), line: Number(other[2]) } : undefined;
}

function ownFrames(trace: string): Frame[] {
  const frames = trace.split('\n', MAX_LINES).flatMap((line) => frameOf(line.trim().slice(0, MAX_LINE_LENGTH)) ?? []);
  return frames.filter(({ file }) => !LIBRARY.test(plainPath(file)));
}

/** The frame of the test itself, rather than of the code that it called. `known` stands where there is none. */
export function placeIn(trace: string, known: Place, test: { name: string; suite: string[] }): Place {
  const frames = ownFrames(trace);
  const { file } = known;
  if (file !== null) return { file, line: frames.find((frame) => isSameFile(frame.file, file))?.line ?? known.line };
  const method = test.name.split(/[([]/, 1)[0]!;
  const group = test.suite.at(-1);
  const inside = (name: string | undefined): Frame | undefined =>
    name ? frames.find(({ owner }) => owner?.split(/[.<>([$]/).includes(name)) : undefined;
  const frame =
    inside(method) ??
    inside(group) ??
    frames.find(({ owner }) => group !== undefined && owner?.startsWith(group)) ??
    frames.find((each) => each.owner === undefined && TEST_FILE.test(plainPath(each.file))) ??
    frames.find(({ owner }) => owner === undefined);
  return frame ? { file: frame.file, line: frame.line } : known;
}
