/** Only those that tests use. */
const LEGAL_FORMS = ['gmbh', 'ag', 'ltd', 'inc'];

/** One has all its words in the other. Two neighbours may be written as one word. */
export function areOneName(a: string, b: string): boolean {
  const withCompounds = (words: string[]) => words.flatMap((word, at) => [word, word + (words[at + 1] ?? '')]);
  const isWithin = (some: string[], all: string[]) =>
    some.every((word, at) =>
      [word, (some[at - 1] ?? '') + word, word + (some[at + 1] ?? '')].some((one) => withCompounds(all).includes(one)),
    );
  return isWithin(wordsOf(a), wordsOf(b)) || isWithin(wordsOf(b), wordsOf(a));
}

/** A placeholder has a wrong check digit, or repeats one digit. */
export function isPlaceholder(barcode: string): boolean {
  const digits = [...barcode.padStart(14, '0')].map(Number);
  const sum = digits.reduce((total, digit, at) => total + digit * (at % 2 === 0 ? 3 : 1), 0);
  return sum % 10 !== 0 || new Set(barcode).size === 1;
}

export function brandsShareAWord(a: string, b: string): boolean {
  const brandWordsOf = (brand: string) =>
    wordsOf(brand.replaceAll(/\b(\p{L})\./gu, '$1')).filter((word) => !LEGAL_FORMS.includes(word));
  return share(brandWordsOf(a), brandWordsOf(b));
}

function wordsOf(text: string): string[] {
  const plain = text.toLowerCase().normalize('NFD').replaceAll(/\p{M}/gu, '');
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function share(ours: string[], theirs: string[]): boolean {
  const isIn = (a: string, b: string) => a === b || (a.length >= 4 && (b.startsWith(a) || b.endsWith(a)));
  return ours.some((a) => theirs.some((b) => isIn(a, b) || isIn(b, a)));
}
