// Every upload here goes to a stand-in for Drive that the test starts on 127.0.0.1.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { beforeEach, describe, it } from 'node:test';
import { inspect } from 'node:util';
import { uploadWorkbook } from '../../dist/commands/smoke/upload/index.js';

const TOKEN = 'made-up.token_123';
const FOLDER = 'application/vnd.google-apps.folder';
const SHEET = 'application/vnd.google-apps.spreadsheet';
const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const LINK = 'https://sheets.example/d/sheet';
const WORKBOOK = Uint8Array.of(80, 75, 0, 255, 13, 10);
const PARENT = { id: 'top', mimeType: FOLDER };
const UPLOADED_AT = '2030-01-02T03:04:05.000Z';
const UNEDITED = { id: 'sheet', modifiedTime: UPLOADED_AT, appProperties: { testworthUploaded: UPLOADED_AT } };

/** Gives the replies in order: data to send as JSON, or a function that answers by itself. */
async function standIn(t, ...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const body = (await buffer(request)).toString('latin1');
    const { method, headers } = request;
    requests.push({ line: `${method} ${pathname}`, query: Object.fromEntries(searchParams), headers, body });
    const reply = replies.shift();
    if (typeof reply === 'function') reply(response);
    else response.end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  t.after(stop);
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const upload = (options, workbook = WORKBOOK) =>
    uploadWorkbook(workbook, { folderId: 'top', name: 'Plan', ...options, baseUrl });
  return { requests, upload, stop };
}

function assertUploaded({ headers, body }, metadata) {
  const [, boundary] = /^multipart\/related; boundary=(.+)$/.exec(headers['content-type']);
  const [, modifiedTime] = /"modifiedTime":"(\d{4}-.+?Z)"/.exec(body);
  const stamped = { ...metadata, modifiedTime, appProperties: { testworthUploaded: modifiedTime } };
  assert.deepEqual(body.split(`--${boundary}`), [
    '',
    `\r\nContent-Type: application/json; charset=UTF-8\r\n\r\n${JSON.stringify(stamped)}\r\n`,
    `\r\nContent-Type: ${XLSX}\r\n\r\n${Buffer.from(WORKBOOK).toString('latin1')}\r\n`,
    '--\r\n',
  ]);
}

async function assertFails(upload, message) {
  await assert.rejects(upload, { name: 'InputError', message });
  assert.ok(!inspect(await upload.catch((error) => error)).includes(TOKEN), 'the error shows the token');
}

const refusal = (status, reason) => (response) =>
  response.writeHead(status).end(JSON.stringify({ error: { message: `No\n${TOKEN}`, errors: [{ reason }] } }));

describe('the upload to Drive', () => {
  beforeEach(() => {
    process.env.TESTWORTH_DRIVE_TOKEN = `${TOKEN}\n`;
  });

  it('creates the folder and the Sheet', async (t) => {
    const drive = await standIn(t, PARENT, { files: [] }, { id: 'plans' }, { files: [] }, { webViewLink: LINK });
    assert.deepEqual(await drive.upload(), { url: LINK });
    const lines = ['GET /drive/v3/files/top', 'GET /drive/v3/files', 'POST /drive/v3/files', 'GET /drive/v3/files'];
    assert.deepEqual(
      drive.requests.map(({ line, headers, query }) => [line, headers.authorization, query.supportsAllDrives]),
      [...lines, 'POST /upload/drive/v3/files'].map((line) => [line, `Bearer ${TOKEN}`, 'true']),
    );
    assert.deepEqual(JSON.parse(drive.requests[2].body), { name: 'CI Smoke Plan', mimeType: FOLDER, parents: ['top'] });
    assert.equal(drive.requests[4].query.uploadType, 'multipart');
    assertUploaded(drive.requests[4], { name: 'Plan', mimeType: SHEET, parents: ['plans'] });
  });

  it('updates the Sheet of the same name in a shared drive, past an empty page', async (t) => {
    const pages = [{ files: [{ id: 'plans' }] }, { files: [], nextPageToken: 'next' }, { files: [UNEDITED] }];
    const drive = await standIn(t, { ...PARENT, driveId: 'team' }, ...pages, { webViewLink: LINK });
    assert.deepEqual(await drive.upload({ name: "It's a\\b" }), { url: LINK });
    assert.deepEqual(drive.requests[3].query, {
      q: `'plans' in parents and name = 'It\\'s a\\\\b' and mimeType = '${SHEET}' and trashed = false`,
      orderBy: 'createdTime',
      fields: 'nextPageToken,files(id,modifiedTime,appProperties)',
      includeItemsFromAllDrives: 'true',
      supportsAllDrives: 'true',
      corpora: 'drive',
      driveId: 'team',
      pageToken: 'next',
    });
    assert.equal(drive.requests[4].line, 'PATCH /upload/drive/v3/files/sheet');
    assertUploaded(drive.requests[4], { name: "It's a\\b" });
  });

  it('replaces a Sheet that was edited only by force', async (t) => {
    const listings = [
      { files: [{ id: 'plans' }] },
      { files: [{ ...UNEDITED, modifiedTime: '2030-02-02T00:00:00.000Z' }] },
    ];
    const lastRequest = async (force) => {
      const drive = await standIn(t, PARENT, ...listings, { webViewLink: LINK });
      await drive.upload({ force });
      return drive.requests.at(-1).line;
    };
    assert.equal(await lastRequest(false), 'POST /upload/drive/v3/files');
    assert.equal(await lastRequest(true), 'PATCH /upload/drive/v3/files/sheet');
  });

  for (const [title, reply, message] of [
    ['401', refusal(401, 'authError'), /TESTWORTH_DRIVE_TOKEN is invalid or has expired.* Drive said: No \[token\]$/],
    ['403', refusal(403, 'insufficientFilePermissions'), /access was denied \(403\)/],
    ['a full quota', refusal(403, 'storageQuotaExceeded'), /service account .* must be in a shared drive/],
    ['404', refusal(404, 'notFound'), /the folder was not found \(404\)/],
    ['a rate limit sent as 403', refusal(403, 'userRateLimitExceeded'), /a rate limit was reached \(403\)/],
    ['429', refusal(429), /a rate limit was reached \(429\)/],
    ['a server error', (response) => response.writeHead(503).end('<html>'), /the server had an error \(503\)/],
    ['a redirect', (response) => response.writeHead(302, { location: '/other' }).end(), /not accepted \(302\)/],
    ['a reply that is not JSON', (response) => response.end(`<p>${TOKEN}`), /the reply is not JSON/],
    ['a reply of another shape', [], /the reply lacks the fields/],
    ['a dropped connection', (response) => response.destroy(), /the connection was closed early/],
    ['the id of a file', { ...PARENT, mimeType: SHEET }, /names a file, not a folder/],
    ['a folder in the trash', { ...PARENT, trashed: true }, /is in the trash/],
  ]) {
    it(`explains ${title}, and stops`, async (t) => {
      const drive = await standIn(t, reply);
      await assertFails(drive.upload(), message);
      assert.equal(drive.requests.length, 1);
    });
  }

  it('gives up on a reply that never ends', async (t) => {
    const drive = await standIn(t, (response) => response.write('{'));
    await assertFails(drive.upload({ timeoutSeconds: 0.1 }), /the time limit passed/);
  });

  it('explains a refused connection', async (t) => {
    const drive = await standIn(t);
    await drive.stop();
    await assertFails(drive.upload(), /no reply from 127\.0\.0\.1:\d+: the connection was refused/);
  });

  it('sends nothing when its input is bad', async (t) => {
    const drive = await standIn(t);
    await assertFails(drive.upload({ folderId: 'folders/top' }), /the folder id is not valid/);
    await assertFails(drive.upload({}, new Uint8Array(6_000_000)), /over 5 MB/);
    process.env.TESTWORTH_DRIVE_TOKEN = `Bearer ${TOKEN}`;
    await assertFails(drive.upload(), /TESTWORTH_DRIVE_TOKEN is not an access token/);
    delete process.env.TESTWORTH_DRIVE_TOKEN;
    await assertFails(drive.upload(), /TESTWORTH_DRIVE_TOKEN is not set/);
    assert.deepEqual(drive.requests, []);
  });
});
