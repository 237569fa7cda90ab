// One run over `src/cart.js` in each format: lines 1 and 2 ran, and line 4 did not.
import { coverage } from '../../dist/index.js';
import { writeProject } from '../support/project.js';

export const SOURCE = { 'src/cart.js': '' };

/** Totals from strings such as `2/3`. */
export function totals(given) {
  const metrics = ['lines', 'branches', 'functions', 'statements'].map((metric) => {
    const [covered, total] = given[metric]?.split('/').map(Number) ?? [];
    return [metric, total ? { covered, total } : null];
  });
  return Object.fromEntries(metrics);
}

/** Reads the given reports by name, in a project that has `others` too. */
export function readReports(reports, others = SOURCE) {
  return coverage({ cwd: writeProject({ ...others, ...reports }), reports: Object.keys(reports) });
}

export function lcov(path, ...records) {
  return `TN:\nSF:${path}\n${records.join('\n')}\nend_of_record\n`;
}

export function cobertura(path, lines, methods = '') {
  return `<?xml version="1.0"?>
<!DOCTYPE coverage SYSTEM "coverage-04.dtd">
<coverage lines-covered="90" lines-valid="99"><sources><source>/ci/shop</source></sources>
<packages><package><classes>
<class name="Cart" filename="${path}"><methods>${methods}</methods><lines>${lines}</lines></class>
</classes></package></packages></coverage>
`;
}

const at = (line, column = 0) => ({ start: { line, column }, end: { line, column: 30 } });

export const ISTANBUL_FILE = {
  path: '/ci/shop/src/cart.js',
  statementMap: { 0: at(1), 1: at(2), 2: at(2, 9), 3: at(4) },
  s: { 0: 1, 1: 3, 2: 0, 3: 0 },
  fnMap: { 0: { loc: at(1) }, 1: { loc: at(4) } },
  f: { 0: 1, 1: 0 },
  branchMap: { 0: { loc: at(2) } },
  b: { 0: [3, 0] },
};

const SUMMARY = {
  lines: { covered: 2, total: 3 },
  branches: { covered: 1, total: 2 },
  functions: { covered: 1, total: 2 },
  statements: { covered: 2, total: 4 },
};
const LLVM_SUMMARY = { lines: { covered: 2, count: 3 }, functions: { covered: 1, count: 2 } };
const FULL = { lines: '2/3', branches: '1/2', functions: '1/2' };

/** By format: a report, and its totals. */
export const SAMPLES = {
  lcov: [
    lcov(
      'src/cart.js',
      'FN:1,2,add\nFN:4,clear\nFNDA:1,add\nFNDA:0,clear\nVER:7',
      'DA:1,1,checksum\nDA:2,18446744073709551615\nDA:4,0\nLF:9\nLH:9',
      'BRDA:2,e0,f(a, b),3\nBRDA:2,e0,1,-',
    ),
    FULL,
  ],
  'istanbul-final': [{ [ISTANBUL_FILE.path]: ISTANBUL_FILE }, { ...FULL, statements: '2/4' }],
  'istanbul-summary': [
    { '/ci/shop/src/cart.js': SUMMARY, total: SUMMARY },
    { ...FULL, statements: '2/4' },
  ],
  cobertura: [
    cobertura(
      'src/cart.js',
      '<line number="1" hits="1"/><line number="2" hits="3" branch="True" condition-coverage="50% (1/2)"/><line number="4" hits="0"/>',
      `<method name="add"><lines><line number="1" hits="1"/></lines></method>
       <method name="clear"><lines><line number="4" hits="0"/></lines></method>`,
    ),
    FULL,
  ],
  jacoco: [
    `<report name="shop"><group name="all"><package name="src">
      <class name="src/Cart" sourcefilename="cart.js">
        <method name="add" desc="()V"><counter type="LINE" missed="0" covered="2"/></method>
        <method name="clear" desc="()V"><counter type="LINE" missed="1" covered="0"/></method>
        <counter type="LINE" missed="1" covered="2"/>
      </class>
      <sourcefile name="cart.js">
        <line nr="1" mi="0" ci="2" mb="0" cb="0"/><line nr="2" mi="1" ci="1" mb="1" cb="1"/><line nr="4" mi="3" ci="0" mb="0" cb="0"/>
        <counter type="LINE" missed="1" covered="2"/>
      </sourcefile>
    </package></group><counter type="LINE" missed="1" covered="2"/></report>`,
    FULL,
  ],
  clover: [
    `<coverage><project><package><file name="cart.js" path="/ci/shop/src/cart.js">
      <line num="1" type="method" name="add" count="1"/><line num="3" type="method" name="clear" count="0"/>
      <line num="1" type="stmt" count="1"/><line num="2" type="cond" count="3" truecount="1" falsecount="1"/>
      <line num="4" type="stmt" count="0"/>
    </file></package></project>
    <testproject><file name="cart.test.js"><line num="1" type="stmt" count="1"/></file></testproject></coverage>`,
    FULL,
  ],
  opencover: [
    `<CoverageSession><Modules>
      <Module skippedDueTo="Filter"><Files><File uid="1" fullPath="C:\\ci\\other.js"/></Files></Module>
      <Module><Files><File uid="1" fullPath="C:\\ci\\shop\\src\\cart.js"/></Files><Classes><Class><Methods>
        <Method><Name>Add</Name><FileRef uid="1"/>
          <SequencePoints><SequencePoint vc="1" sl="1"/><SequencePoint vc="3" sl="2"/><SequencePoint vc="0" sl="2"/>
            <SequencePoint vc="0" sl="16707566"/></SequencePoints>
          <BranchPoints><BranchPoint vc="3" sl="2"/><BranchPoint vc="0" sl="2"/></BranchPoints></Method>
        <Method><Name>Clear</Name><SequencePoints><SequencePoint vc="0" sl="4" fileid="1"/></SequencePoints></Method>
      </Methods></Class></Classes></Module>
    </Modules></CoverageSession>`,
    { ...FULL, statements: '2/4' },
  ],
  'go-cover': [
    'mode: set\nsrc/cart.js:1.5,2.9 2 0\nsrc/cart.js:4.2,4.9 2 0\nmode: set\nsrc/cart.js:1.5,2.9 2 1\n',
    { statements: '2/4' },
  ],
  tarpaulin: [
    {
      files: [
        {
          path: ['/', 'ci', 'shop', 'src', 'cart.js'],
          traces: [1, 2, 4].map((line) => ({ line, stats: { Line: line === 4 ? 0 : 1 } })),
          covered: 2,
          coverable: 3,
        },
      ],
    },
    { lines: '2/3' },
  ],
  'llvm-cov': [
    {
      data: [
        {
          files: [
            {
              filename: '/ci/shop/src/cart.js',
              segments: [
                [1, 5, 1, true, true],
                [2, 9, 0, false, false],
                [4, 2, 0, true, true],
                [4, 9, 0, false, false],
              ],
              summary: LLVM_SUMMARY,
            },
          ],
          totals: LLVM_SUMMARY,
        },
      ],
    },
    { lines: '2/3', functions: '1/2' },
  ],
  xccov: [
    {
      targets: ['App', 'Widget'].map((name) => ({
        name,
        executableLines: 3,
        files: [
          {
            path: '/ci/shop/src/cart.js',
            coveredLines: 2,
            executableLines: 3,
            functions: [
              { name: 'add', lineNumber: 1, executionCount: 1 },
              { name: 'clear', lineNumber: 4, executionCount: 0 },
            ],
          },
        ],
      })),
    },
    { lines: '2/3', functions: '1/2' },
  ],
  simplecov: [
    {
      RSpec: {
        coverage: {
          '/ci/shop/src/cart.js': {
            lines: [1, 0, null, 0],
            branches: { '[:if, 0]': { '[:then, 1]': 3, '[:else, 2]': 0 } },
          },
        },
      },
      Minitest: { coverage: { '/ci/shop/src/cart.js': [0, 3, 0, 0] } },
    },
    { lines: '2/3', branches: '1/2' },
  ],
  'coveragepy-json': [
    {
      meta: { format: 3 },
      files: {
        'src/cart.js': {
          executed_lines: [1, 2],
          missing_lines: [4],
          summary: { covered_lines: 2, num_statements: 3, covered_branches: 1, num_branches: 2 },
        },
      },
      totals: { covered_lines: 2, num_statements: 3 },
    },
    { lines: '2/3', branches: '1/2' },
  ],
};

export function textOf(format) {
  const [report] = SAMPLES[format];
  return typeof report === 'string' ? report : JSON.stringify(report, null, 1);
}
