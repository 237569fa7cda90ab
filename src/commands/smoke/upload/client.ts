/** Requests to the Drive API, version 3. Every failure is an `InputError` that does not hold the token. */
import { z } from 'zod';
import { send } from '../../../host/http.js';
import type { HttpRequest } from '../../../host/http.js';
import { InputError } from '../../../model/errors.js';

const TOKEN_VARIABLE = 'TESTWORTH_DRIVE_TOKEN';
const LONGEST_DETAIL = 300;

const Refusal = z.object({
  error: z.object({ message: z.string(), errors: z.array(z.object({ reason: z.string().optional() })).default([]) }),
});

interface DriveRequest {
  method: HttpRequest['method'];
  path: string;
  query: Record<string, string>;
  content?: { type: string; body: HttpRequest['body'] };
}

export type Drive = <Reply>(request: DriveRequest, shape: z.ZodType<Reply>) => Promise<Reply>;

export function uploadError(cause: string): InputError {
  return new InputError(`Cannot upload to Google Drive: ${cause}`);
}

function readToken(): string {
  const token = process.env[TOKEN_VARIABLE]?.trim();
  if (!token) throw uploadError(`${TOKEN_VARIABLE} is not set. Set it to an OAuth access token with the Drive scope.`);
  // The characters of a bearer token, by RFC 6750.
  if (!/^[\w.~+/-]+=*$/.test(token)) {
    throw uploadError(
      `${TOKEN_VARIABLE} is not an access token. Set it to the token alone, not a key file or a header.`,
    );
  }
  return token;
}

/** Parts of a reply are shown, so the token is taken out in case the server repeats it. */
function jsonOf(body: string, token: string): unknown {
  try {
    return JSON.parse(body, (_, value) => (typeof value === 'string' ? value.replaceAll(token, '[token]') : value));
  } catch {
    return undefined;
  }
}

function causeOf(status: number, reasons: (string | undefined)[]): string {
  // Drive reports most rate limits as 403.
  if (status === 429 || reasons.some((reason) => /(rate|daily)LimitExceeded$/i.test(reason ?? ''))) {
    return `a rate limit was reached (${status}). Try again later.`;
  }
  if (reasons.includes('storageQuotaExceeded')) {
    return `the account has no storage left (${status}). A service account has none of its own, so its folder must be in a shared drive.`;
  }
  if (status === 401) return `the token in ${TOKEN_VARIABLE} is invalid or has expired (401). Get a new one.`;
  if (status === 403) return 'access was denied (403). The token needs the Drive scope, and edit rights in the folder.';
  if (status === 404) return "the folder was not found (404). Check its id, and that the token's account can open it.";
  if (status >= 500) return `the server had an error (${status}). Try again later.`;
  return `the request was not accepted (${status}).`;
}

/** The time limit is for all of the client's requests together. */
export function connect(baseUrl: string, timeoutSeconds: number): Drive {
  const token = readToken();
  const signal = AbortSignal.timeout(timeoutSeconds * 1000);

  return async ({ method, path, query, content }, shape) => {
    const url = new URL(`${path}?${new URLSearchParams({ ...query, supportsAllDrives: 'true' })}`, baseUrl);
    const headers = { Authorization: `Bearer ${token}`, ...(content && { 'Content-Type': content.type }) };
    const outcome = await send(url, { method, headers, body: content?.body }, signal);
    if ('failure' in outcome) throw uploadError(`no reply from ${url.host}: ${outcome.failure}.`);

    const data = jsonOf(outcome.body, token);
    if (outcome.status >= 300) {
      const refusal = Refusal.safeParse(data).data?.error;
      const cause = causeOf(outcome.status, refusal?.errors.map(({ reason }) => reason) ?? []);
      const detail = refusal?.message.replaceAll(/[\s\p{Cc}]+/gu, ' ').slice(0, LONGEST_DETAIL);
      throw uploadError(detail ? `${cause} Drive said: ${detail}` : cause);
    }
    if (data === undefined) throw uploadError('the reply is not JSON. A proxy or a sign-in page may be in the way.');
    const reply = shape.safeParse(data);
    if (!reply.success) throw uploadError('the reply lacks the fields that were asked for.');
    return reply.data;
  };
}
