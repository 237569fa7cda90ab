import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { runCli } from '../support/project.js';
import { writeShop } from './support.js';

const skill = readFileSync(new URL('../../skills/testworth/SKILL.md', import.meta.url), 'utf8');

test('the skill is named after its folder, and says when to use it', () => {
  const { name, description } = parse(skill.split('---')[1]);
  assert.equal(name, 'testworth');
  assert.match(description, /^.{50,1024}$/);
});

test("the command takes each of the skill's command lines", () => {
  const root = writeShop();
  const lines = [...skill.matchAll(/`testworth ([^`]+)`/g)].map(([, line]) => line);
  assert.ok(lines.length > 0);
  for (const line of lines) {
    const { status, stdout, stderr } = runCli(root, [...line.split(' '), '--format', 'json']);
    assert.ok(status < 2, `${line}: ${stderr}`);
    assert.equal(JSON.parse(stdout).schemaVersion, 1);
  }
});
