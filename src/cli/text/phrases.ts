import { formatNumber, LONGEST_LIST } from '../../wording/values.ts';

export * from '../../wording/values.ts';

/** "A, B, C"; a long path keeps both of its ends. */
export function pathOf(steps: readonly string[]): string {
  if (steps.length <= LONGEST_LIST) return steps.join(', ');
  const [start, end] = [steps.slice(0, 3), steps.slice(-3)];
  return [...start, `… ${formatNumber(steps.length - start.length - end.length)} more …`, ...end].join(', ');
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => (line === '' ? line : `  ${line}`));
}
