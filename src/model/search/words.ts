/** Compares names, brands and numbers as people read them. */

import { LIMITS } from '../limits.ts';

/** A word needs this many letters to match the start or end of another. Shorter ones match too often by chance. */
export const LEAST_STEM = 4;
/** Comparing two names takes time in the square of their words, and a name may be a whole page of text. */
const MOST_WORDS = 100;

/** Legal forms and filler words. Two brands that have only these in common are not the same firm. */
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

/** Splits text into the terms that a search compares. Digits and letters are separate terms, so `2x4` is `2 x 4`. */
export function termsOf(text: string): string[] {
  return plainLetters(text).match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? [];
}

/** The terms by which a name is found. An umlaut is indexed both ways: Ölfilter as `olfilter` and as `oelfilter`. */
export function nameTermsOf(name: string): string[] {
  const spelledOut = name.replace(/[äöü]|[aou]\u0308/gi, '$&e');
  return spelledOut === name ? firstTermsOf(name) : firstTermsOf(name).concat(firstTermsOf(spelledOut));
}

function firstTermsOf(text: string): string[] {
  const terms = termsOf(text);
  return terms.length > LIMITS.indexedWords ? terms.slice(0, LIMITS.indexedWords) : terms;
}

/**
 * Whether two texts have a word in common, or a word of one begins or ends a word of the other, as "Filter" ends
 * "Ölfilter". Ö matches both O and OE.
 */
export function shareAWord(a: string, b: string): boolean {
  return a === b || haveOneInCommon(wordsOf(a), wordsOf(b));
}

/**
 * Whether the shorter of two names has all its words in the longer, as "Oil filter" has in "Filter, oil, long". A
 * compound may be written as one word or as two, so "Ölfilter" is "Öl-Filter".
 */
export function isOneName(a: string, b: string): boolean {
  const [ours, theirs] = [a, b].map((name) => wordsOf(name).slice(0, MOST_WORDS)) as [string[], string[]];
  return isWithin(ours, theirs) || isWithin(theirs, ours);
}

function isWithin(some: readonly string[], all: readonly string[]): boolean {
  const known = new Set(all.flatMap((_, at) => spellingsAt(all, at)));
  return some.length > 0 && some.every((_, at) => spellingsAt(some, at).some((word) => known.has(word)));
}

/** A word, and the compounds that it makes with each neighbour. Two figures make none, since 1.5 is not 15. */
function spellingsAt(words: readonly string[], at: number): string[] {
  const [before = '', word = '', after = ''] = [words[at - 1], words[at], words[at + 1]];
  const joined = (first: string, second: string): string =>
    /\d$/.test(first) && /^\d/.test(second) ? word : first + second;
  return [word, joined(before, word), joined(word, after)].map(withoutUmlauts);
}

function withoutUmlauts(word: string): string {
  return word.replace(/([aou])e/g, '$1');
}

/** Whether two texts name the same brand, as "Bosch" and "Robert Bosch GmbH" do, or "T.R.W." and "TRW". */
export function isOneBrand(a: string, b: string): boolean {
  return a === b || haveOneInCommon(brandWordsOf(a), brandWordsOf(b));
}

function brandWordsOf(brand: string): string[] {
  // Join initials into one word: "t r w" becomes "trw".
  const words = wordsOf(brand)
    .join(' ')
    .replace(/(?<=(?:^| )\S) (?=\S(?: |$))/g, '')
    .split(' ');
  const distinctive = words.filter((word) => !LEGAL_WORDS.has(word));
  return distinctive.length > 0 ? distinctive : words;
}

function haveOneInCommon(ours: readonly string[], theirs: readonly string[]): boolean {
  const [a, b] = [ours, theirs].map((words) => [
    ...new Set(words.slice(0, MOST_WORDS).flatMap((word) => [word, withoutUmlauts(word)])),
  ]) as [string[], string[]];
  return a.some((one) => b.some((other) => one === other || isStemOf(one, other) || isStemOf(other, one)));
}

function isStemOf(stem: string, word: string): boolean {
  return stem.length >= LEAST_STEM && (word.startsWith(stem) || word.endsWith(stem));
}

/** Whether two texts differ by one typo: a character added, left out or mistyped, or two neighbours swapped. */
export function isOneTypoFrom(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restIsSame = (ours: number, theirs: number): boolean => a.slice(at + ours) === b.slice(at + theirs);
  const isSwapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restIsSame(2, 2);
  return a !== b && (restIsSame(1, 1) || restIsSame(1, 0) || restIsSame(0, 1) || isSwapped);
}
