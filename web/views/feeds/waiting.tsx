import type { JSX } from 'preact';
import { get, type InboxFile } from '../../api.ts';
import { countOf } from '../../format.ts';
import { urlOf } from '../../location.ts';
import { may } from '../../me.ts';
import { type Request, useRequest } from '../../requests.ts';

/** None for a role that could not answer them. */
export function useWaitingFiles(inputs: unknown[] = []): Request<InboxFile[]> {
  return useRequest(
    async (signal) =>
      may('GET /api/inbox') ? (await get<{ files: InboxFile[] }>('/api/inbox', {}, signal)).files : [],
    inputs,
  );
}

/** The files that wait in the inbox, or the one of a `feed`. */
export function WaitingFiles({ feed }: { feed?: number }): JSX.Element {
  const { data = [] } = useWaitingFiles();
  return <WaitingList files={data.filter((one) => feed === undefined || one.feed === feed)} />;
}

export function WaitingList({ files }: { files: InboxFile[] }): JSX.Element | null {
  if (files.length === 0) return null;
  return (
    <section class="notice warn warnings" aria-label="Inbox">
      <h2>{countOf(files.length, 'file')} waiting in the inbox</h2>
      {files.map(({ file, name, source, asOf, questions, guard }) => (
        <p key={file}>
          <a href={urlOf('/import', { file })}>Answer {name}</a> from {source}, of{' '}
          <span class="tied">{asOf?.slice(0, 10)}</span>
          {questions.length > 0 ? `: ${countOf(questions.length, 'question')}` : guard && ': it looks harmful'}
        </p>
      ))}
    </section>
  );
}
