import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Question } from '../../model/schemas/index.ts';
import { examplesOf } from '../questions.ts';
import type { LocalFile } from './local-file.ts';

export interface Encoding {
  name: string;
  /** Where another code page is about as likely, and gives other letters. */
  question?: Question;
}

const WESTERN = 'windows-1252';
const DOS = 'cp850';
const CODE_PAGES = [WESTERN, 'windows-1250', 'iso-8859-2', 'windows-1251', DOS];
/** Below this score, the detector has seen too few words to rule out a common code page. */
const SURE = 0.1;
/** From this score on, a code page counts even if its words mix alphabets, as typists do. */
const CERTAIN = 0.4;
const CLOSE = 0.85;
/** What no word holds: a control or drawing character, two alphabets, or a sign between letters. */
const NO_WORD = /[\p{Cc}\u2500-\u259f\ufffd]|^(?=.*[a-z]).*\p{sc=Cyrl}|\p{L}[\p{No}\p{Sm}¿¶]\p{L}/iu;
/** It seeks the accent first and then looks back, since most words have none. */
const ACCENTED_WORD = /[\x80-\xff](?<=([A-Za-z]*).)[A-Za-z\x80-\xff]*/g;
const WORDS_SAMPLED = 2000;

/** How Unicode files begin: with a byte order mark or, in UTF-16, with two characters that each have a zero byte. */
const UNICODE_STARTS = {
  'utf-8': /^\xef\xbb\xbf/,
  'utf-16le': /^(?:\xff\xfe|[^\0]\0[^\0]\0)/,
  'utf-16be': /^(?:\xfe\xff|\0[^\0]\0[^\0])/,
};
const DECLARATION =
  /^\s*(?=<)(?:<\?xml[^>]*\sencoding|.*?<meta\s[^<>]*charset)\s*=\s*["']?(?!utf|unicode|us-ascii)([\w.:-]+)/is;

/** Unicode wins over the `given` encoding, which may be meant for another file, and over a declaration left from before. */
export async function encodingOf(file: LocalFile, given?: string): Promise<Encoding> {
  const start = file.head.toString('latin1', 0, 2000);
  const unicode = Object.entries(UNICODE_STARTS).find(([, pattern]) => pattern.test(start))?.[0];
  if (unicode || given?.startsWith('utf')) return { name: unicode ?? (given as string) };
  const words = await accentedWords(file);
  if (words.length === 0) return { name: given ?? 'utf-8' };
  // A few words that are not UTF-8 are damage, and reject their rows.
  const others = words.filter((word) => !isUtf8(word));
  if (2 * others.length <= words.length) return { name: 'utf-8' };
  const stated =
    given ??
    DECLARATION.exec(start)?.[1]
      ?.toLowerCase()
      .replace(/^iso-8859-1$/, WESTERN);
  return stated && iconv.encodingExists(stated) ? { name: stated } : codePageOf(others);
}

/** Each once. In the whole text, part numbers and prices would drown them out. */
async function accentedWords(file: LocalFile): Promise<Buffer[]> {
  const words: string[] = [];
  let carried: Buffer = Buffer.alloc(0);
  const collect = (bytes: Buffer): void => {
    if (isAscii(bytes)) return;
    for (const [rest, start] of bytes.toString('latin1').matchAll(ACCENTED_WORD)) words.push(start + rest);
  };
  for await (const chunk of file.bytes()) {
    // A chunk may end inside a word. The bytes before A are no letters.
    const end = chunk.findLastIndex((byte) => byte < 0x41) + 1 || chunk.length;
    collect(carried.length > 0 ? Buffer.concat([carried, chunk.subarray(0, end)]) : chunk.subarray(0, end));
    if (words.length >= WORDS_SAMPLED) break;
    carried = chunk.subarray(end);
  }
  if (words.length < WORDS_SAMPLED) collect(carried);
  return [...new Set(words)].map((word) => Buffer.from(word, 'latin1'));
}

async function codePageOf(words: readonly Buffer[]): Promise<Encoding> {
  // Its language models take 50 MB, so it is loaded only for a file that needs it.
  const { detectAll } = await import('jschardet');
  const sample = Buffer.concat(words.flatMap((word) => [word, Buffer.from(' ')]));
  const scores = new Map(
    detectAll(sample, { detectEncodings: CODE_PAGES, minimumThreshold: 0 }).map((found) => [
      found.encoding?.toLowerCase(),
      found.confidence,
    ]),
  );
  // Signs and units, such as £ and µF, are in no language that the detector knows.
  if (words.every(({ length }) => length < 3)) scores.set(WESTERN, SURE);
  const readings = CODE_PAGES.map((name) => {
    const texts = words.map((word) => iconv.decode(word, name));
    return { name, texts, score: scores.get(name) ?? 0, faults: texts.filter((text) => NO_WORD.test(text)).length };
  });
  const mostFaults = Math.min(...readings.map(({ faults }) => faults)) + words.length / 50;
  const [best, ...rest] = readings
    .filter(({ faults, score }) => faults <= mostFaults || score >= CERTAIN)
    .sort((a, b) => b.score - a.score)
    .filter(({ texts }, at, all) => all.findIndex((other) => other.texts.join() === texts.join()) === at);
  if (!best) return { name: WESTERN };
  const rival = rest.find(({ name, score }) =>
    best.score >= SURE || name === DOS ? score >= CLOSE * best.score : name === WESTERN || score >= best.score / 2,
  );
  if (!rival) return { name: best.name };
  const choices = [best, ...rest].map(({ name, texts }) => ({
    text: `${examplesOf(texts.filter((_, at) => best.texts[at] !== rival.texts[at]))} (${name})`,
    options: { encoding: name },
  }));
  const text = 'The file does not say which letters it uses. Which of these is spelled right?';
  return { name: best.name, question: { about: 'values', text, choices } };
}
