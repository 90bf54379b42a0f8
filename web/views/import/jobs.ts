import { call, get, type ImportJob } from '../../api.ts';
import type { Query } from '../../location.ts';
import { pause } from '../../requests.ts';

/** A small file is done at once, and a large one need not be asked about so often. */
const POLL_MS = { first: 40, most: 400 };

/** Gives the upload's id. The server keeps the files until `signal` is aborted, or for a while if the tab is closed. */
export async function upload(files: File[], onSent: (fraction: number) => void, signal: AbortSignal): Promise<string> {
  const body = new FormData();
  for (const file of files) body.append('file', file);
  try {
    const fetch = (url: string, request: RequestInit): Promise<Response> => fetchWatched(url, request, onSent);
    const { id } = await call<{ id: string }>('POST', '/api/uploads', { body, signal, fetch });
    signal.addEventListener('abort', () => call('DELETE', `/api/uploads/${id}`).catch(() => {}));
    return id;
  } catch (error) {
    // A browser refuses to send a folder, or a file that was saved since it was chosen, and blames the network.
    for (const file of files) await requireReadable(file);
    throw error;
  }
}

/** Only XMLHttpRequest tells how much of a body has been sent. */
function fetchWatched(
  url: string,
  { method = 'POST', headers, body, signal }: RequestInit,
  onSent: (fraction: number) => void,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    for (const [name, value] of new Headers(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => total > 0 && onSent(loaded / total);
    request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
    request.onerror = request.onabort = reject;
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => request.abort());
    request.send(body as FormData);
  });
}

async function requireReadable(file: File): Promise<void> {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(`${file.name} is no file, or has changed since you chose it. Choose it again; your answers stay.`);
  }
}

export function start(query: Query): Promise<ImportJob> {
  return call('POST', '/api/imports', { query });
}

export function cancel(id: string): Promise<ImportJob> {
  return call('DELETE', `/api/imports/${encodeURIComponent(id)}`);
}

/** Gives the job once it has ended. */
export async function follow(id: string, onUpdate: (job: ImportJob) => void, signal: AbortSignal): Promise<ImportJob> {
  for (let ms = POLL_MS.first; ; ms = Math.min(ms * 1.2, POLL_MS.most)) {
    const job = await get<ImportJob>(`/api/imports/${encodeURIComponent(id)}`, {}, signal);
    if (job.report ?? job.error) return job;
    onUpdate(job);
    await pause(ms, signal);
  }
}
