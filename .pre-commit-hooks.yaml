- id: testworth
  name: testworth
  description: Finds tests that are off, empty, unable to fail or testing only their mocks.
  language: node
  entry: testworth audit
  args: [--]
  files: '\.([cm]?[jt]s|[jt]sx|py|go|rs|swift|kt|java|cs|rb)$'
  require_serial: true
