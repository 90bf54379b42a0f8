/// <reference lib="es2024.string" />
/** Which text a catalog accepts. */
import { invalidOption } from './errors.ts';
import { LIMITS } from './limits.ts';

const UNSTORABLE = /[\0\p{Surrogate}]/gu;
const UNPRINTABLE = /[\p{Cc}\p{Surrogate}]/u;

const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]/g;
const OTHER_SPACE = /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;

/**
 * Reduces a part number to what a reader sees: it removes characters without width, turns every kind of space into the
 * plain one, and trims the ends.
 */
export function visible(text: string): string {
  return text.replace(INVISIBLE, '').replace(OTHER_SPACE, ' ').trim();
}

/** Exports write `="0042"` to keep a spreadsheet from taking a cell for a number. */
export function withoutTextFormula(cell: string): string {
  return cell.startsWith('="') ? (/^="(.*)"\s*$/s.exec(cell)?.[1]?.replaceAll('""', '"') ?? cell) : cell;
}

/** Some stores cannot keep NUL or half a surrogate pair, so no store is given them. */
export function isStorable(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}

export function replaceUnstorable(text: string, replacement: string): string {
  return isStorable(text) ? text : text.replace(UNSTORABLE, replacement);
}

/** The rule for names, such as a source's: storable, and without line breaks or other control characters. */
export function isPrintable(text: string): boolean {
  return !UNPRINTABLE.test(text);
}

export function isPersonName(name: string): boolean {
  return name.trim() !== '' && name.length <= LIMITS.personLength && isPrintable(name);
}

/** Returns the name of a source or a warehouse, trimmed, and throws if it is not a valid one. */
export function checkName(option: 'source' | 'warehouse', given: string): string {
  const name = given.trim();
  if (name !== '' && name.length <= LIMITS.labelLength && isPrintable(name)) return name;
  throw invalidOption(option, `A ${option} needs a printable name of up to ${LIMITS.labelLength} characters.`);
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/\p{Cs}$/u, '')}…` : text;
}
