import type { CorrectionSummary } from '../model/schemas/index.ts';

export function formatCorrected({ value, currency }: CorrectionSummary): string {
  return value === null ? '(none)' : `${value} ${currency ?? ''}`.trim();
}

/** What the sources say of a corrected field, under the heading "Sources". */
export function describeSources({ state, sources }: CorrectionSummary): string {
  if (state === 'agreed') return 'agree now, so it can be released';
  const words = sources.map(({ source, before, now }) =>
    before === now
      ? `${source} still says ${now}`
      : `${source} has changed its word from ${before ?? '(none)'} to ${now ?? '(none)'}`,
  );
  return words.join('; ') || 'still say nothing';
}
