import { call, get, type ImportJob, type ImportProgress } from '../../api.ts';
import type { Query } from '../../location.ts';
import { pause } from '../../requests.ts';

const POLL_MS = 200;

export function upload(file: File, query: Query, signal?: AbortSignal): Promise<ImportJob> {
  return call('POST', '/api/imports', { body: file, query: { ...query, name: file.name.slice(-200) }, signal });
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
  for (;;) {
    const job = await get<ImportJob>(`/api/imports/${encodeURIComponent(id)}`, {}, signal);
    if (job.report ?? job.error) return job;
    onProgress(job.progress);
    await pause(POLL_MS, signal);
  }
}
