import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { LocalFile } from './local-file.ts';

const CODE_PAGES = ['windows-1252', 'windows-1250', 'iso-8859-2', 'windows-1251'];
const SAMPLE_LENGTH = 16_384;
const CELL_BORDERS = /[^ -\xff]|[,;|"<>]/;
const FROM_AN_ACCENT = /[\x80-\xff][ !#-+\--:=?-{}-\xff]*/g;

/** How Unicode files begin: with a byte order mark or, in UTF-16, with two characters that each have a zero byte. */
const UNICODE_STARTS = {
  'utf-8': /^\xef\xbb\xbf/,
  'utf-16le': /^(?:\xff\xfe|[^\0]\0[^\0]\0)/,
  'utf-16be': /^(?:\xfe\xff|\0[^\0]\0[^\0])/,
};
const XML_DECLARATION = /^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf-?(?:16|32))([\w.:-]+)/i;
const HTML_CHARSET = /^\s*(?=<).*?<meta\s[^<>]*charset\s*=\s*["']?(?!utf|unicode|us-ascii)([\w.:-]+)/is;

/** What the file's first bytes show wins over the `given` encoding, which may have been saved for earlier files. */
export async function encodingOf(file: LocalFile, given?: string): Promise<string> {
  const start = file.head.toString('latin1', 0, 2000);
  const known = Object.entries(UNICODE_STARTS).find(([, pattern]) => pattern.test(start))?.[0] ?? given;
  if (known) return known;

  // Programs that turn XML into UTF-8 often leave its declaration as it was, so that counts only after this.
  const sample = await codePageSample(file);
  if (sample.length === 0) return 'utf-8';
  const declared = (XML_DECLARATION.exec(start) ?? HTML_CHARSET.exec(start))?.[1]?.toLowerCase();
  if (declared && iconv.encodingExists(declared)) return declared === 'iso-8859-1' ? 'windows-1252' : declared;

  // Its language models take 50 MB, so it is loaded only for a file that needs it.
  const { detect } = await import('jschardet');
  return detect(sample, { detectEncodings: CODE_PAGES }).encoding?.toLowerCase() ?? 'utf-8';
}

/**
 * The cells that are not UTF-8, since in a whole feed part numbers drown them out. It is empty unless they outnumber
 * the accented cells that are UTF-8: a few such cells are damage, and reject their rows.
 */
async function codePageSample(file: LocalFile): Promise<Buffer> {
  const cells = new Set<string>();
  let length = 0;
  let carried = '';
  for await (const chunk of file.bytes()) {
    if (isAscii(chunk) && !/[\x80-\xff]/.test(carried)) {
      carried = '';
      continue;
    }
    const text = carried + chunk.toString('latin1');
    const end = startOfCell(text, text.length);
    carried = text.slice(end);
    for (const cell of accentedCells(text.slice(0, end))) {
      if (!cells.has(cell)) length += cell.length;
      cells.add(cell);
    }
    if (length + carried.length <= SAMPLE_LENGTH) continue;
    // The chunk may end inside a character.
    carried = carried.replace(/[\xc0-\xff][\x80-\xbf]{0,2}$/, '');
    break;
  }
  const accented = [...cells, carried]
    .map((cell) => Buffer.from(`\n${cell}`, 'latin1'))
    .filter((cell) => !isAscii(cell));
  const others = accented.filter((cell) => !isUtf8(cell));
  return Buffer.concat(2 * others.length > accented.length ? others : []);
}

/** Most cells have no accents, so only those around one are cut out. */
function* accentedCells(text: string): Generator<string> {
  for (const { 0: rest, index } of text.matchAll(FROM_AN_ACCENT))
    yield text.slice(startOfCell(text, index), index) + rest;
}

function startOfCell(text: string, within: number): number {
  let start = within;
  while (start > 0 && !CELL_BORDERS.test(text.charAt(start - 1))) start--;
  return start;
}
