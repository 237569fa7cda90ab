import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectionTest } from '../../dist/toolchains/go/record/clients.js';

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
