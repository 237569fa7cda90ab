import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { currentTime } from '../../../host/clock.js';
import { connect, uploadError } from './client.js';
import type { Drive } from './client.js';

const FOLDER_NAME = 'CI Smoke Plan';
const FILES = '/drive/v3/files';
const FOLDER = 'application/vnd.google-apps.folder';
const SHEET = 'application/vnd.google-apps.spreadsheet';
const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const JSON_TYPE = 'application/json; charset=UTF-8';
/** Drive's limit for an upload in one request. */
const MOST_BYTES = 5 * 1024 * 1024;
const ID = /^[\w-]+$/;

const Item = z.object({ id: z.string().regex(ID) });
const Parent = Item.extend({ mimeType: z.string(), trashed: z.boolean().optional(), driveId: z.string().optional() });
const Listed = Item.extend({
  modifiedTime: z.string().optional(),
  appProperties: z.object({ testworthUploaded: z.string().optional() }).optional(),
});
const Listing = z.object({ files: z.array(Listed), nextPageToken: z.string().optional() });
const Uploaded = z.object({ webViewLink: z.string().regex(/^https:\/\/[!-~]+$/) });

interface UploadOptions {
  folderId: string;
  name: string;
  /** Replaces a Sheet that was edited. */
  force?: boolean;
  /** For tests. No flag, setting or variable may lead here: whoever sets it is sent the token. */
  baseUrl?: string;
  timeoutSeconds?: number;
}

interface Metadata {
  name: string;
  mimeType: string;
  parents: [string];
}

function quoted(value: string): string {
  return `'${value.replaceAll(/['\\]/g, '\\$&')}'`;
}

/** Names are not unique in Drive. The oldest match is taken, so that every run takes the same one. */
async function find(
  drive: Drive,
  wanted: Metadata,
  driveId: string | undefined,
  fits: (item: z.infer<typeof Listed>) => boolean = () => true,
): Promise<string | undefined> {
  const { name, mimeType, parents } = wanted;
  const query: Record<string, string> = {
    q: `${quoted(parents[0])} in parents and name = ${quoted(name)} and mimeType = '${mimeType}' and trashed = false`,
    orderBy: 'createdTime',
    fields: 'nextPageToken,files(id,modifiedTime,appProperties)',
    includeItemsFromAllDrives: 'true',
    ...(driveId && { corpora: 'drive', driveId }),
  };
  // A page can be empty before the list has ended.
  for (;;) {
    const { files, nextPageToken } = await drive({ method: 'GET', path: FILES, query }, Listing);
    const found = files.find(fits);
    if (found || !nextPageToken) return found?.id;
    query.pageToken = nextPageToken;
  }
}

async function create(drive: Drive, metadata: Metadata): Promise<string> {
  const content = { type: JSON_TYPE, body: JSON.stringify(metadata) };
  return (await drive({ method: 'POST', path: FILES, query: { fields: 'id' }, content }, Item)).id;
}

/** An upload sets both times alike, and an edit moves one. */
function isAsUploaded({ modifiedTime, appProperties }: z.infer<typeof Listed>): boolean {
  return modifiedTime !== undefined && modifiedTime === appProperties?.testworthUploaded;
}

function multipart(metadata: Partial<Metadata>, workbook: Uint8Array): { type: string; body: Uint8Array<ArrayBuffer> } {
  const boundary = randomUUID();
  const part = (type: string): string => `--${boundary}\r\nContent-Type: ${type}\r\n\r\n`;
  const modifiedTime = currentTime().toISOString();
  const stamped = { ...metadata, modifiedTime, appProperties: { testworthUploaded: modifiedTime } };
  const head = `${part(JSON_TYPE)}${JSON.stringify(stamped)}\r\n${part(XLSX)}`;
  const body = Buffer.concat([Buffer.from(head), workbook, Buffer.from(`\r\n--${boundary}--\r\n`)]);
  return { type: `multipart/related; boundary=${boundary}`, body };
}

/** Puts the workbook into `CI Smoke Plan` under the folder as a Sheet, in place of one of that name that nobody has edited. */
export async function uploadWorkbook(workbook: Uint8Array, options: UploadOptions): Promise<{ url: string }> {
  const { folderId, name, baseUrl = 'https://www.googleapis.com', timeoutSeconds = 120 } = options;
  if (!ID.test(folderId)) throw uploadError('the folder id is not valid. It is what follows /folders/ in the address.');
  if (workbook.length > MOST_BYTES) throw uploadError('the workbook is over 5 MB. Import it in Google Sheets instead.');
  const drive = connect(baseUrl, timeoutSeconds);

  const fields = 'id,mimeType,trashed,driveId';
  const parent = await drive({ method: 'GET', path: `${FILES}/${folderId}`, query: { fields } }, Parent);
  if (parent.mimeType !== FOLDER) throw uploadError('the folder id names a file, not a folder.');
  if (parent.trashed) throw uploadError('the folder is in the trash.');

  const folder: Metadata = { name: FOLDER_NAME, mimeType: FOLDER, parents: [parent.id] };
  const planFolder = (await find(drive, folder, parent.driveId)) ?? (await create(drive, folder));
  const sheet: Metadata = { name, mimeType: SHEET, parents: [planFolder] };
  const existing = await find(drive, sheet, parent.driveId, (item) => options.force || isAsUploaded(item));

  const query = { uploadType: 'multipart', fields: 'webViewLink' };
  // An update may not name parents.
  const request = existing
    ? ({ method: 'PATCH', path: `/upload${FILES}/${existing}`, content: multipart({ name }, workbook) } as const)
    : ({ method: 'POST', path: `/upload${FILES}`, content: multipart(sheet, workbook) } as const);
  return { url: (await drive({ ...request, query }, Uploaded)).webViewLink };
}
