import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isAnswered, isNoneOpen, Question, workOut } from '../../dist/analysis/link/names/questions.js';

/** Each answer spells out the answers that it was made from, so any trace of an earlier question shows. */
function askerOf(leadsTo, onWork = () => {}) {
  const questions = new Map();
  const ask = (name) => {
    if (!questions.has(name)) questions.set(name, new Question());
    const question = questions.get(name);
    if (isAnswered(question)) return question.answer;
    return workOut(question, () => onWork(name) ?? `${name}(${leadsTo(name).map(ask).join()})`);
  };
  return ask;
}

test('an answer in a ring is the same whatever was asked before', () => {
  const graph = { a: ['b', 'e'], b: ['c', 'a'], c: ['a', 'd'], d: ['d', 'e'], e: [], f: ['c', 'b'] };
  const names = Object.keys(graph);
  const fresh = () => askerOf((name) => graph[name]);
  for (const first of names) {
    for (const second of names) {
      const ask = fresh();
      ask(first);
      assert.equal(ask(second), fresh()(second), `${second} after ${first}`);
    }
  }
});

test('questions that all lead to each other are each worked out once for one entry', () => {
  const names = [...'abcdefgh'];
  const worked = [];
  askerOf(
    () => names,
    (name) => void worked.push(name),
  )('a');
  assert.deepEqual(worked, names);
});

test('a chain of questions with no end stops before the stack does', () => {
  assert.match(askerOf((depth) => [depth + 1])(0), /^0\(1\(2\(/);
});

test('a question whose work threw is asked afresh', () => {
  const question = new Question();
  assert.throws(() => workOut(question, () => JSON.parse('{')), SyntaxError);
  assert.deepEqual([isNoneOpen(), isAnswered(question)], [true, false]);
});
