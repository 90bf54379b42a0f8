import type { CorrectionSummary } from '../../index.ts';
import { describeSources, formatCorrected } from '../../wording/corrections.ts';
import { formatSigned } from '../../wording/values.ts';
import type { Column } from './table.ts';

export const CORRECTION_COLUMNS: Column<CorrectionSummary>[] = [
  { title: 'Offer of', cell: ({ source }) => source ?? null, maxWidth: 30 },
  { title: 'Field', cell: ({ field }) => field, maxWidth: 40 },
  { title: 'Value', cell: formatCorrected, maxWidth: 50 },
  { title: 'Since', cell: ({ at, by }) => formatSigned(at, by) },
  { title: 'Why', cell: ({ why }) => why, maxWidth: 60 },
  { title: 'Sources', cell: describeSources, maxWidth: 200 },
];
