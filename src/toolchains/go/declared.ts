/** What selection needs to know of a test file: its build tags, its functions, and its suites. */
import type { Layout } from '../../model/layout.js';
import { textOf } from '../read.js';

export interface Declared {
  file: string;
  /** The tags without which it is not built. */
  tags: string[];
  functions: { name: string; body: string }[];
  methods: { suite: string; name: string }[];
  structs: { name: string; embeds: string[] }[];
  hasSpecs: boolean;
}

const GIVEN_TAG =
  /^(?:go1\..*|cgo|gc|gccgo|race|unix|linux|darwin|windows|\w+bsd|dragonfly|solaris|illumos|aix|plan9|android|ios|js|wasm|wasip1|amd64|arm|arm64|386|ppc64\w*|s390x|riscv64|mips\w*|loong64|goexperiment\..*)$/;
const FUNCTION = /^func ((?:Test|Fuzz|Example)(?!\p{Ll})[\p{L}\p{N}_]*)\((?:.*\}$|[^]*?^\})/gmu;
const METHOD = /^func \((?:\w+ +)?\*?(\w+)[^)]*\) (Test[\p{L}\p{N}_]*)\(/gmu;
const STRUCT = /^type (\w+)(?:\[.*\])? struct *\{((?:.*\}$|[^]*?^\}))/gm;
const EMBEDDED = /(?<=(?:^|;)\s*\*?(?:\w+\.)?)\w+(?=(?:\[.*\])?[ \t]*(?:$|[;}/`]))/gm;
const SPEC = /\b[FPX]?(?:Describe|DescribeTable|Context|When|It|Specify)\(\s*["`]/;

function tagsOf(text: string): string[] {
  const constraint = /^\/\/go:build (.*)/m.exec(text.split(/^package /m)[0] ?? '')?.[1] ?? '';
  const alternatives = constraint
    .replaceAll(/!\s*(?:\([^)]*\)|[\w.]+)/g, '')
    .split(constraint.includes('(') ? '\n' : '||')
    .map((one) => (one.match(/[\w.]+/g) ?? []).filter((tag) => !GIVEN_TAG.test(tag)));
  return alternatives.toSorted((one, other) => one.length - other.length)[0] ?? [];
}

export function declaredIn(layout: Layout, file: string): Declared {
  const text = textOf(layout, file);
  return {
    file,
    tags: tagsOf(text),
    functions: [...text.matchAll(FUNCTION)]
      .map(([body, name = '']) => ({ name, body }))
      .filter(({ body }) => !/^func TestMain\(.*\.M\)/.test(body)),
    methods: [...text.matchAll(METHOD)].map(([, suite = '', name = '']) => ({ suite, name })),
    structs: [...text.matchAll(STRUCT)].map(([, name = '', body = '']) => ({
      name,
      embeds: body.match(EMBEDDED) ?? [],
    })),
    hasSpecs: text.includes('ginkgo') && SPEC.test(text),
  };
}
