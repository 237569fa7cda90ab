export interface HttpRequest {
  method: 'GET' | 'POST' | 'PATCH';
  headers: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
}

export type HttpOutcome = { status: number; body: string } | { failure: string };

const FAILURES: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was closed early',
  UND_ERR_SOCKET: 'the connection was closed early',
  ENOTFOUND: 'its address could not be looked up',
  EAI_AGAIN: 'its address could not be looked up',
};

/** Only the code is used: the message of an error from `fetch` can quote a header. */
function failureOf(error: unknown): string {
  const code = (error as { cause?: { code?: unknown } }).cause?.code;
  return typeof code === 'string' ? (FAILURES[code] ?? `the request failed with ${code}`) : 'the request failed';
}

/** The signal covers the reply's body too. A redirect is not followed, so the headers go to this address only. */
export async function send(url: URL, request: HttpRequest, signal: AbortSignal): Promise<HttpOutcome> {
  try {
    const response = await fetch(url, { ...request, redirect: 'manual', signal });
    return { status: response.status, body: await response.text() };
  } catch (error) {
    return { failure: signal.aborted ? 'the time limit passed' : failureOf(error) };
  }
}
