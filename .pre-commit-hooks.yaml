- id: testworth
  name: testworth
  description: Finds tests that are off, empty, unable to fail or testing only their mocks.
  language: node
  entry: testworth audit
  args: [--]
  types_or: [javascript, jsx, ts, tsx, python, go, rust, swift, kotlin, java, c#, ruby]
  require_serial: true
