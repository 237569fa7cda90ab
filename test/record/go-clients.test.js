import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectionTest } from '../../dist/toolchains/go/record/clients.js';
import { linkerArguments } from '../../dist/toolchains/go/record/sockets.js';

test('a Go call opens a store by its name and its package', () => {
  const connects = connectionTest(`package shop
import "database/sql"
import (
	"os"
	"example.com/go-ledger/v2"
	books "example.com/accounts"
	"example.com/redis"
	"example.com/mail"
)`);
  const opening = ['sql.Open', 'ledger.MustOpen', 'books.Connect', 'redis.NewClient'];
  const others = ['os.Open', 'file.Open', 'mail.NewClient', 'sql.Named', 'accounts.Open', 'ledger.Open().Close'];
  assert.deepEqual([...opening, ...others].filter(connects), opening);
});

test("the flag for Go's linker joins each of the user's, and an older linker gets none", () => {
  const args = ['-ldflags', '-s', '-race', '--ldflags=all=-w'];
  assert.deepEqual(linkerArguments(23, ['-p=1', '-ldflags=-X a.B=c'], args), {
    flags: ['-ldflags=-checklinkname=0', '-ldflags=-X a.B=c -checklinkname=0'],
    args: ['-ldflags', '-s -checklinkname=0', '-race', '--ldflags=all=-w -checklinkname=0'],
  });
  assert.deepEqual(linkerArguments(22, [], args), { flags: [], args });
});
