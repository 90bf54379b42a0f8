import { isStorable } from '../../model/text.ts';
import { RowFault } from '../cells/cell.ts';

export type JsonObject = Record<string, unknown>;

/** A number that JavaScript would not print as it was written: `3.50`, `12E4`, or one of many digits. */
const INEXACT = /[:,[]\s*-?(?:[\d.]{16}|[\d.]{1,15}[eE]|\d{1,15}\.\d{0,15}0(?!\d)|0\.0{6})/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const SUSPECT_ESCAPE = /\\u(?:0000|d[89a-f])/i;
/** Starts a string that stands for a number. No accepted text holds it. */
const NUMBER_MARK = '\0';

export interface ParsedLine {
  value: unknown;
  isStorable: boolean;
}

/** `JSON.parse`, but no number loses a digit. Node 20 gives a reviver no source text. Throws a `SyntaxError`. */
function parseExactly(line: string): ParsedLine {
  const value: unknown = JSON.parse(line);
  if (SUSPECT_ESCAPE.test(line) || !isStorable(line)) {
    const tokens = line.match(STRING_OR_NUMBER) ?? [];
    if (!tokens.every((token) => isStorable(String(JSON.parse(token))))) return { value, isStorable: false };
  }
  if (!INEXACT.test(line)) return { value, isStorable: true };
  const marked = line.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : `"\\u0000${token}"`));
  return { value: JSON.parse(marked), isStorable: true };
}

export function tryParsing(text: string): ParsedLine | undefined {
  try {
    return parseExactly(text.includes('\0') ? text.replaceAll('\0', '\\u0000') : text);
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
