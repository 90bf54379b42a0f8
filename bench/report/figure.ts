export interface Figure {
  /** What was measured. */
  label: string;
  /** Text says why nothing was measured. */
  value: number | string;
  unit: string;
  target?: Target | undefined;
}

export interface Target {
  relation: 'at least' | 'at most' | 'under';
  bound: number;
}

export const atLeast = (bound: number): Target => ({ relation: 'at least', bound });
export const atMost = (bound: number): Target => ({ relation: 'at most', bound });
export const under = (bound: number): Target => ({ relation: 'under', bound });

export function figure(label: string, value: Figure['value'], unit: string, target?: Target): Figure {
  return { label, value, unit, target };
}

/** Compares the figures above it. */
export function ratio(label: string, value: number, target?: Target): Figure {
  return figure(`… ${label}`, value, '×', target);
}

export function peakMemory(label: string, megabytes: Figure['value']): Figure {
  return figure(label, megabytes, 'MB', under(400));
}

export function isMet(value: number, { relation, bound }: Target): boolean {
  return { 'at least': value >= bound, 'at most': value <= bound, under: value < bound }[relation];
}

/** More digits would only show the noise between runs. */
export function rounded(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function counted(count: number): string {
  return count.toLocaleString('en-US');
}
