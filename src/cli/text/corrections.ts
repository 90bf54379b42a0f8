import type { CorrectionSummary } from '../../index.ts';
import { formatTime } from './phrases.ts';
import type { Column } from './table.ts';

export const CORRECTION_COLUMNS: Column<CorrectionSummary>[] = [
  { title: 'Field', cell: ({ field }) => field, maxWidth: 40 },
  {
    title: 'Value',
    cell: ({ value, currency }) => (value === null ? '(none)' : `${value} ${currency ?? ''}`.trim()),
    maxWidth: 50,
  },
  { title: 'Since', cell: ({ at }) => formatTime(at) },
  { title: 'Why', cell: ({ why }) => why, maxWidth: 60 },
  { title: 'Sources', cell: describeSources, maxWidth: 200 },
];

function describeSources({ state, sources }: CorrectionSummary): string {
  if (state === 'agreed') return 'agree now, so it can be released';
  const words = sources.map(({ source, before, now }) =>
    before === now
      ? `${source} still says ${now}`
      : `${source} has changed its word from ${before ?? '(none)'} to ${now ?? '(none)'}`,
  );
  return words.join('; ') || 'still say nothing';
}
