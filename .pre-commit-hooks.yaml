- id: testworth
  name: testworth
  description: Finds tests that are off, empty, unable to fail or testing only their mocks.
  language: node
  entry: testworth audit
  args: [--]
  files: '\.([cm]?[jt]s|[jt]sx|py|go|rs|swift|kt|java|cs|rb)$'
  require_serial: true
- id: testworth-diff
  name: testworth diff
  description: Finds tests that this commit removes, disables or loosens.
  language: node
  entry: testworth diff --staged --base HEAD
  pass_filenames: false
  # A commit that only deletes files gives a hook none.
  always_run: true
