import type { JSX } from 'preact';
import type { ImportProgress } from '../../api.ts';
import { countOf } from '../../format.ts';

export function Progress({ title, progress }: { title: string; progress: ImportProgress | null }): JSX.Element {
  const step =
    progress &&
    { sorting: 'reading the file', checking: 'checking what would change', rows: countOf(progress.rows, 'row') }[
      progress.phase
    ];
  return (
    <div class="field">
      {title}: {step ?? 'starting'}…
      <progress key={Boolean(progress)} aria-label={title} {...(progress && { value: progress.fraction })} />
    </div>
  );
}
