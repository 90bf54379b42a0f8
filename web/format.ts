/** The code that the page shares with the command line, and the little that is its own. */
export * from '../src/model/with-choice.ts';
export * from '../src/wording/answers.ts';
export * from '../src/wording/corrections.ts';
export * from '../src/wording/family.ts';
export * from '../src/wording/finding.ts';
export * from '../src/wording/offers.ts';
export * from '../src/wording/options.ts';
export * from '../src/wording/orders.ts';
export * from '../src/wording/outcomes.ts';
export * from '../src/wording/reports.ts';
export * from '../src/wording/sheets.ts';
export * from '../src/wording/values.ts';

export function formatField(field: string): string {
  return field
    .replace(/^stock:/, 'stock in ')
    .replace(/^attribute:/, '')
    .replace(/^offer:(.*):(.+)$/, '$2 in the offer of $1');
}
