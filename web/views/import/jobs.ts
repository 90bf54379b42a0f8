import { call, get, type ImportJob, type ImportProgress } from '../../api.ts';
import type { Query } from '../../location.ts';
import { pause } from '../../requests.ts';

/** A small file is done at once, and a large one need not be asked about so often. */
const POLL_MS = { first: 40, most: 400 };

export async function upload(files: File[], query: Query, signal?: AbortSignal): Promise<ImportJob> {
  const body = new FormData();
  for (const file of files) body.append('file', file);
  try {
    return await call('POST', '/api/imports', { body, query, signal });
  } catch (error) {
    // A browser refuses to send a file that was saved since it was chosen, and blames the network.
    for (const file of files) await requireUnchanged(file);
    throw error;
  }
}

async function requireUnchanged(file: File): Promise<void> {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Error(`The file ${file.name} has changed since you chose it. Choose it again; your settings stay.`);
  }
}

export function cancel(id: string): Promise<ImportJob> {
  return call('DELETE', `/api/imports/${encodeURIComponent(id)}`);
}

/** Gives the job once it has ended. */
export async function follow(
  id: string,
  onProgress: (progress: ImportProgress | null) => void,
  signal: AbortSignal,
): Promise<ImportJob> {
  for (let ms = POLL_MS.first; ; ms = Math.min(ms * 1.2, POLL_MS.most)) {
    const job = await get<ImportJob>(`/api/imports/${encodeURIComponent(id)}`, {}, signal);
    if (job.report ?? job.error) return job;
    onProgress(job.progress);
    await pause(ms, signal);
  }
}
