/** Compares names, brands and numbers as people read them. */

import { LIMITS } from '../limits.ts';

/** A shorter word begins or ends too many others by chance. */
const LEAST_STEM = 4;
/** Each word is compared with each, and a name may be a whole page. */
const MOST_WORDS = 100;

/** They tell no two firms apart. */
const LEGAL_WORDS = new Set(
  `ab ag and as bv co company corp corporation et gmbh group gruppe holding inc kg kgaa limited llc ltd mbh nv ohg oy plc
   sa sarl sas se sl sp spa srl sro the und zoo`.split(/\s+/),
);

const UNACCENTED: Readonly<Record<string, string>> = { ß: 'ss', æ: 'ae', đ: 'd', ı: 'i', ł: 'l', ø: 'o', œ: 'oe' };

/** In lower case, and without accents. */
export function plainLetters(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæđıłøœ]/g, (letter) => UNACCENTED[letter] as string);
}

export function wordsOf(text: string): string[] {
  return plainLetters(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words that a search compares. Digits are words of their own, so `2x4` is `2 x 4`. */
export function termsOf(text: string): string[] {
  return plainLetters(text).match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? [];
}

/** Ölfilter is found as `olfilter` and as `oelfilter`. */
export function nameTermsOf(name: string): string[] {
  const firstTermsOf = (text: string): string[] => termsOf(text).slice(0, LIMITS.indexedWords);
  const spelledOut = name.replace(/[äöü]|[aou]\u0308/gi, '$&e');
  return spelledOut === name ? firstTermsOf(name) : firstTermsOf(name).concat(firstTermsOf(spelledOut));
}

/** One word is in both, or begins or ends one of the other's. Ö is the same as O and as OE. */
export function shareAWord(a: string, b: string): boolean {
  return a === b || haveOneInCommon(wordsOf(a), wordsOf(b));
}

/** "Bosch" and "Robert Bosch GmbH" are, and so are "T.R.W." and "TRW". */
export function isOneBrand(a: string, b: string): boolean {
  return a === b || haveOneInCommon(brandWordsOf(a), brandWordsOf(b));
}

function brandWordsOf(brand: string): string[] {
  // Initials are one word.
  const words = wordsOf(brand)
    .join(' ')
    .replace(/(?<=(?:^| )\S) (?=\S(?: |$))/g, '')
    .split(' ');
  const telling = words.filter((word) => !LEGAL_WORDS.has(word));
  return telling.length > 0 ? telling : words;
}

function haveOneInCommon(ours: readonly string[], theirs: readonly string[]): boolean {
  const [a, b] = [ours, theirs].map((words) => [
    ...new Set(words.slice(0, MOST_WORDS).flatMap((word) => [word, word.replace(/([aou])e/g, '$1')])),
  ]) as [string[], string[]];
  return a.some((one) => b.some((other) => one === other || isStemOf(one, other) || isStemOf(other, one)));
}

function isStemOf(stem: string, word: string): boolean {
  return stem.length >= LEAST_STEM && (word.startsWith(stem) || word.endsWith(stem));
}

/** One character is added, left out or mistyped, or two neighbours are swapped. */
export function isOneTypoFrom(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restIsSame = (ours: number, theirs: number): boolean => a.slice(at + ours) === b.slice(at + theirs);
  const isSwapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restIsSame(2, 2);
  return a !== b && (restIsSame(1, 1) || restIsSame(1, 0) || restIsSame(0, 1) || isSwapped);
}
