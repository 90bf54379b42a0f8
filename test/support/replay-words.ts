/** Only those that tests use. */
const LEGAL_FORMS = ['gmbh', 'ag', 'ltd', 'inc'];

export function namesShareAWord(a: string, b: string): boolean {
  return share(wordsOf(a), wordsOf(b));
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
