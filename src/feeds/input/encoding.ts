import { isAscii, isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import type { LocalFile } from './local-file.ts';

const SAMPLE_LENGTH = 16_384;
const CELL_BORDERS = /[\t\n\r,;|"]+/;
/** One that can be read as ASCII is wrong about UTF-16. */
const XML_DECLARATION = /^\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf-?(?:16|32))([\w.:-]+)/i;
const SURE = 80;
/** A few words are too little for chardet, but no western word has signs where Polish has ą, ż and ł. */
const POLISH_AS_WESTERN = /[a-z][¹¥¿¯][a-z¿æ]|(?<!m)[³£][a-z]{2}|[a-ln-z]³[a-z]/i;

/** The names that chardet gives, for the code pages that it tells apart on little text, likeliest first. */
const CODE_PAGES: Record<string, string> = {
  'ISO-8859-1': 'windows-1252',
  'windows-1252': 'windows-1252',
  'windows-1250': 'windows-1250',
  'ISO-8859-2': 'ISO-8859-2',
  'windows-1251': 'windows-1251',
};

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

/** A byte order mark is surer than an option, which may have been saved for a supplier's earlier files. */
export function markedEncoding({ head }: LocalFile): string | undefined {
  return Object.entries(BYTE_ORDER_MARKS).find(([mark]) => head.toString('hex', 0, 3).startsWith(mark))?.[1];
}

/** chardet is shown only the cells that hold more than ASCII: on a whole feed, part numbers drown them out. */
export async function detectEncoding(file: LocalFile): Promise<string> {
  const start = file.head.toString('latin1', 0, 4);
  if (/^[^\0]\0[^\0]\0/.test(start)) return 'utf-16le';
  if (/^\0[^\0]\0[^\0]/.test(start)) return 'utf-16be';

  const sample = await cellsBeyondAscii(file);
  // Programs that turn XML into UTF-8 often leave its declaration as it was.
  const declared = XML_DECLARATION.exec(file.head.toString('latin1', 0, 200))?.[1];
  if (declared && !isUtf8(sample) && iconv.encodingExists(declared)) {
    return CODE_PAGES[declared.toUpperCase()] ?? declared.toLowerCase();
  }
  const text = sample.toString();
  // One whole character of UTF-8 to each broken one is no accident: the file is UTF-8, and damaged.
  const broken = text.split('\ufffd').length - 1;
  if (isUtf8(sample) || text.replace(/[\p{ASCII}\ufffd]/gu, '').length >= broken) return 'utf-8';

  const matches = analyse(sample);
  const best = matches.find(({ name, confidence }) => name in CODE_PAGES || confidence >= SURE);
  const name = best === undefined ? 'windows-1252' : (CODE_PAGES[best.name] ?? best.name);
  if (name === 'windows-1252' && POLISH_AS_WESTERN.test(sample.toString('latin1'))) return 'windows-1250';
  return iconv.encodingExists(name) ? name : 'windows-1252';
}

async function cellsBeyondAscii(file: LocalFile): Promise<Buffer> {
  const cells = new Set<string>();
  let length = 0;
  let carried = '';
  for await (const chunk of file.bytes()) {
    if (carried === '' && isAscii(chunk)) continue;
    const found = (carried + chunk.toString('latin1')).split(CELL_BORDERS);
    carried = found.pop() ?? '';
    for (const cell of found) {
      if (!/[\x80-\xff]/.test(cell) || cells.has(cell)) continue;
      cells.add(cell);
      length += cell.length;
    }
    if (length + carried.length > SAMPLE_LENGTH) break;
  }
  return Buffer.from([...cells, carried].join(' '), 'latin1');
}
