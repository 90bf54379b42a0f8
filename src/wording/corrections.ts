import type { CorrectionSummary } from '../model/schemas/index.ts';
import { formatValue } from './values.ts';

export function formatCorrected({ field, value, currency }: CorrectionSummary): string {
  return formatValue(field, value) + (value !== null && currency ? ` ${currency}` : '');
}

/** "price", or "price in the offer of acme". */
export function withOffer(field: string, { source }: CorrectionSummary): string {
  return source === undefined ? field : `${field} in the offer of ${source}`;
}

/** What the sources say of a corrected field: a sentence without its full stop, which may begin with a source's name. */
export function describeSources({ field, state, sources }: CorrectionSummary): string {
  if (state === 'agreed') return 'The sources agree now, so it can be released';
  const words = sources.map(({ source, before, now }) =>
    before === now
      ? `${source} still says ${formatValue(field, now)}`
      : `${source} has changed its word from ${formatValue(field, before)} to ${formatValue(field, now)}`,
  );
  return words.join('; ') || 'No source says anything of it';
}
