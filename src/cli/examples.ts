/** What each command's help ends on: its arguments, and what they do. */
const EXAMPLES: Record<string, [args: string, effect: string][]> = {
  audit: [
    ['audit src --fail-on high', 'exit 1 on a high or critical finding in src'],
    ['audit target:path:src mode:all', 'the scope, as agent prompts spell it'],
    ['audit --update-baseline', "accept today's findings, and gate on new ones"],
  ],
  list: [['list src --format json', 'every test in src, as data']],
  coverage: [['coverage lcov.info coverage.xml', 'merge two reports']],
  mocks: [['mocks --changed --format markdown', 'a report for a pull request']],
  diff: [
    ['diff', 'judge this branch, with its uncommitted work'],
    ['diff --staged --base HEAD', 'judge what the next commit holds'],
    ['diff --base HEAD~1 --head HEAD', 'judge the last commit'],
    ['diff --accept all', 'list the findings, and pass them'],
  ],
  prove: [
    ['prove', 'empty each function, and see whether a test notices'],
    ['prove --changed --base main', "break this branch's changed lines"],
    ['prove src/cart --deep --time-limit 60', "break one folder's lines for a minute"],
    ['prove --format html --output proof.html', 'map what is run beside what is checked'],
  ],
  prune: [
    ['prune spec/system', 'judge these tests, and write the CSV'],
    ['prune spec/system --patch prune.patch', 'also write the safe deletions'],
  ],
  smoke: [
    ['smoke', 'score the tests, and save a plan to review'],
    ['smoke --generate', 'then write the CI files from that plan'],
  ],
  run: [
    ['run --dry-run', 'see what would be started'],
    ['run api --repeat 5', "look for flaky tests in one folder's suites"],
    ['run --record', 'run everything, and keep what each test reaches'],
    ['run --changed --base main', 'run the tests that this branch may fail'],
    ['run --budget 30', 'run the tests that reach most in 30 seconds'],
    ['run --shard 2/4', 'run the second of four equal parts'],
    ['run api -- -k login', "pass arguments to one suite's runner"],
  ],
  results: [['results junit.xml build/test-results', 'merge a file and a folder']],
  flaky: [
    ['flaky monday.xml tuesday.xml', 'compare two runs'],
    ['flaky', 'go by the runs in the record'],
  ],
  init: [['init', "accept today's findings, and gate on new high ones"]],
  mcp: [['mcp --allow-run', 'serve on stdio, and let the agent run the suites']],
  rules: [['rules no-assertion', 'what this rule means, and how to fix it']],
};

export function examplesHelp(command: string): string {
  const examples = EXAMPLES[command] ?? [];
  const width = Math.max(...examples.map(([args]) => args.length));
  const lines = examples.map(([args, effect]) => `  testworth ${args.padEnd(width)}   ${effect}`);
  return lines.length > 0 ? ['', 'Examples:', ...lines].join('\n') : '';
}
