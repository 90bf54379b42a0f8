import type { ProblemDocument } from '../src/http/types.ts';
import { type Query, urlOf } from './location.ts';
import { withFieldNames } from './option-names.ts';

export type * from '../src/http/types.ts';

export type Access = 'write' | 'read' | 'none';

interface Call {
  query?: Query;
  body?: Blob | string | object;
  signal?: AbortSignal;
}

/** The server's refusal, in the page's words. */
export class Refused extends Error {
  readonly code: ProblemDocument['code'] | undefined;
  /** The option that settles it, whose field shows the message. */
  readonly option: string | undefined;

  constructor(problem: Partial<ProblemDocument>, status: number) {
    super(problem.detail ? withFieldNames(problem.detail, problem) : `The server answered with status ${status}.`);
    this.code = problem.code;
    this.option = problem.option;
  }
}

/** For as long as the tab is open. A cookie would also go with requests that other sites make. */
const TOKEN = 'partline-token';

export function setToken(token: string): void {
  sessionStorage.setItem(TOKEN, token);
}

export async function call<T>(method: string, path: string, options: Call = {}): Promise<T> {
  return (await send(method, path, options)).json();
}

export function get<T>(path: string, query: Query, signal: AbortSignal): Promise<T> {
  return call('GET', path, { query, signal });
}

/** A plain link would go without the token. */
export async function download(method: string, path: string, options: Call = {}): Promise<void> {
  const response = await send(method, path, options);
  const link = document.createElement('a');
  link.download = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? '';
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function send(method: string, path: string, { query, body, signal }: Call): Promise<Response> {
  const headers = new Headers();
  const token = sessionStorage.getItem(TOKEN);
  if (token) headers.set('Authorization', `Bearer ${token}`);
  const isJson = typeof body === 'object' && !(body instanceof Blob || body instanceof FormData);
  if (isJson) headers.set('Content-Type', 'application/json');
  const request = { method, headers, signal, body: isJson ? JSON.stringify(body) : (body as BodyInit | undefined) };
  const response = await fetch(urlOf(path, query), request).catch(() => {
    throw new Error('The server cannot be reached.');
  });
  if (response.ok) return response;
  // A proxy's failure is no problem document.
  const problem: Partial<ProblemDocument> = await response.json().catch(() => ({}));
  throw new Refused(problem, response.status);
}
