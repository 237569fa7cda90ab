import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PROVER } from '../../dist/toolchains/python/prove/index.js';

const subjectsIn = (text) => PROVER.subjectsIn('shop.py', text);

async function breaksIn(text, isWanted) {
  const [{ breaks }] = await subjectsIn(text);
  return breaks.filter(isWanted).map(({ replacement }) => replacement);
}

const standInsOf = (text, seen) =>
  breaksIn(text, ({ kind, ifSeen }) => kind === 'body' && (!ifSeen || ifSeen === seen));
const linesOf = (body) =>
  breaksIn(`def f(a, b):\n    ${body.replaceAll('\n', '\n    ')}\n`, ({ kind }) => kind !== 'body');

test('names methods and inner functions, and leaves out what is as good as empty', async () => {
  const subjects = await subjectsIn(`
class Till(Base):
    def __init__(self): super().__init__()
    @abstractmethod
    def open(self): return 1
    def later(self):
        """Soon."""
        raise NotImplementedError("later")
    def idle(self): ...
    @property
    def total(self):
        def inner(): return 2
        return inner()
if TYPE_CHECKING:
    def typed(): return 3
`);
  assert.deepEqual(
    subjects.map(({ name, line, endLine }) => `${name} ${line}-${endLine}`),
    ['Till.total 11-13', 'Till.total.inner 12-12'],
  );
  assert.equal(await subjectsIn('def broken(:\n'), undefined);
});

test('chooses stand-ins by the declared type, or else by the one seen', async () => {
  assert.deepEqual(await standInsOf('def f(): g()'), ['pass']);
  assert.deepEqual(await standInsOf('def f() -> bool: return True'), ['return None']);
  assert.deepEqual(await standInsOf('def f() -> "str | None": return g()'), ['return None', 'return "testworth"']);
  assert.deepEqual(await standInsOf('def f() -> t.List[int]: return g()'), ['return None', 'return []', 'return [1]']);
  assert.deepEqual(await standInsOf('def f(): return g()', 'int'), ['return None', 'return 0', 'return 1']);
  assert.deepEqual(await standInsOf('def f(): return g()', 'nothing'), ['return None', 'return True']);
});

test('keeps generators and context managers what they are', async () => {
  assert.deepEqual(await standInsOf('def f() -> Iterator[int]:\n    for a in b: yield a'), [
    'return; yield',
    'yield 1',
  ]);
  assert.deepEqual(await standInsOf('@contextmanager\ndef f():\n    g()\n    yield'), ['yield']);
});

test('breaks conditions, operators, results and calls', async () => {
  assert.deepEqual(await linesOf('if a < 1 and b and a: g()\nb += 2\nreturn a == b'), [
    'not (a < 1 and b and a)',
    'a < 1 or b or a',
    'a <= 1',
    'pass',
    'b -= 2',
    'not (a == b)',
  ]);
});

test('breaks no message, no default, and nothing that would stay the same', async () => {
  const body = 'if a: log.info(a + b)\nc = a or "out"\nd = a if a > b else b\nraise ValueError(a + b)';
  assert.deepEqual(await linesOf(body), ['not (a > b)']);
});

test('tells chores, and the guards at the start', async () => {
  const subjects = await subjectsIn(`
def note(a): logger.debug(a)
def __repr__(self): return self.name
def old(): warnings.warn("gone", DeprecationWarning); return new()
def close(self): self.file.close()
def save(row):
    if not row: return
    write(row)
`);
  assert.deepEqual(
    subjects.map(({ chore, pastGuards }) => chore ?? pastGuards),
    ['logging', 'display', 'deprecation', 'clean-up', 'shop.py@8'],
  );
});
