import { isStorable, replaceUnstorable } from '../../model/text.ts';
import { RowFault } from '../cells/cell.ts';

export type JsonObject = Record<string, unknown>;

/** A number that JavaScript would not print as it was written: `3.50`, `12E4`, or one of many digits. */
const INEXACT = /[:,[]\s*-?(?:[\d.]{16}|[\d.]{1,15}[eE]|\d{1,15}\.\d{0,15}0(?!\d)|0\.0{6})/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const SUSPECT_ESCAPE = /\\u(?:0000|d[89a-f])/i;
/** Starts a string that stands for a number. Text with NUL is rejected, so the two cannot be confused. */
const NUMBER_MARK = '\0';

export interface ParsedJson {
  value: unknown;
  isStorable: boolean;
}

/** `JSON.parse`, but no number loses a digit: Node 20 gives a reviver no source text. `undefined` for invalid JSON. */
export function tryParsing(text: string): ParsedJson | undefined {
  try {
    if (!isStorable(text)) return { value: JSON.parse(replaceUnstorable(text, '\\u0000')), isStorable: false };
    const value: unknown = JSON.parse(text);
    if (SUSPECT_ESCAPE.test(text)) {
      const tokens = text.match(STRING_OR_NUMBER) ?? [];
      if (!tokens.every((token) => isStorable(String(JSON.parse(token))))) return { value, isStorable: false };
    }
    if (!INEXACT.test(text)) return { value, isStorable: true };
    const marked = text.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : `"\\u0000${token}"`));
    return { value: JSON.parse(marked), isStorable: true };
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A parsed value as text: a string or number as it was written, anything nested as JSON. */
export function jsonText(value: unknown): string | null {
  if (typeof value === 'string') return value.startsWith(NUMBER_MARK) ? value.slice(1) : value;
  if (value === null) return null;
  if (typeof value !== 'object') return String(value);
  try {
    return JSON.stringify(value).replace(STRING_OR_NUMBER, (token) =>
      token.startsWith('"\\u0000') ? token.slice('"\\u0000'.length, -1) : token,
    );
  } catch {
    throw new RowFault('A value is nested too deeply.');
  }
}
