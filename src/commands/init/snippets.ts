/** OWNER and REF stand for wherever the user gets testworth from. */
export const WORKFLOW = `name: testworth
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
permissions:
  contents: read
jobs:
  testworth:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: OWNER/testworth@REF
`;

export const PRE_COMMIT = `repos:
  - repo: https://github.com/OWNER/testworth
    rev: REF
    hooks:
      - id: testworth
      - id: testworth-diff
`;
