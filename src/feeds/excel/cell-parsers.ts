import CellXform from 'exceljs/lib/xlsx/xform/sheet/cell-xform.js';
import SharedStringXform from 'exceljs/lib/xlsx/xform/strings/shared-string-xform.js';
import type { Tag, XmlHandler } from './xml-part.ts';

type Text = string | { richText?: { text?: string }[] };

export interface ParsedCell {
  tag: Tag;
  /** A number of the type `s` is the place of a shared string. */
  value: string | number | undefined;
  isFormula: boolean;
}

/** Types that exceljs would decode twice, or turn into numbers. */
const TEXT_TYPES = ['str', 'd', 'e'];

export function sharedStringParser(take: (text: string) => void): XmlHandler {
  const xform = new SharedStringXform<Text>();
  return {
    open: (tag) => xform.parseOpen(tag),
    text: (text) => xform.parseText(text),
    close(name): void {
      xform.parseClose(name);
      // A copy, since a slice would keep its whole chunk of XML in memory.
      if (name === 'si') take(structuredClone(plain(xform.model)));
    },
  };
}

/** A formula gives the result that was saved with it. Its text, and phonetic hints, are passed over. */
export function cellParser(take: (cell: ParsedCell) => void): Required<Omit<XmlHandler, 'line'>> {
  const xform = new CellXform<{ value?: Text | number | boolean }>();
  let cell: ParsedCell | undefined;
  let skipped: string | undefined;
  return {
    open(tag): void {
      if (tag.name === 'c') {
        cell = { tag, value: undefined, isFormula: false };
        const { t = 'n' } = tag.attributes;
        xform.parseOpen({ name: 'c', attributes: { t: TEXT_TYPES.includes(t) ? 'inlineStr' : t } });
      } else if (cell && !skipped) {
        cell.isFormula ||= tag.name === 'f';
        if (tag.name === 'f' || tag.name === 'rPh') skipped = tag.name;
        else xform.parseOpen(tag);
      }
    },
    text(text): void {
      if (cell && !skipped) xform.parseText(text);
    },
    close(name): void {
      if (name === skipped) skipped = undefined;
      else if (cell && !skipped) xform.parseClose(name);
      if (name !== 'c' || !cell) return;
      const { value } = xform.model;
      if (typeof value === 'boolean') cell.value = value ? 'TRUE' : 'FALSE';
      else if (typeof value === 'string') cell.value = plain(unescaped(value));
      else cell.value = typeof value === 'object' ? plain(value) : value;
      take(cell);
      cell = undefined;
    },
  };
}

/** Half a surrogate pair becomes NUL, which rejects its row. */
function plain(text: Text): string {
  const joined = typeof text === 'string' ? text : (text.richText ?? []).map((run) => run.text ?? '').join('');
  return joined.replace(/\p{Surrogate}/gu, '\0');
}

/** exceljs reads `_x000D_` only in shared and rich text. */
function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
