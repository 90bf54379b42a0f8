import type { Key } from '../keys.ts';

/** A shorter number is one slip from too many others, and a longer one was not typed. */
const LENGTH = { least: 4, most: 30 };
const LOOKALIKES = ['0o', '1il', '2z', '5s', '6g', '8b'];
const ALPHABETS = ['0123456789', 'abcdefghijklmnopqrstuvwxyz'];

/** The keys that become this one by one slip of the eye or the hand, the likeliest first. */
export function typosOf(key: Key): Key[] {
  const signs = [...key];
  if (signs.length < LENGTH.least || signs.length > LENGTH.most) return [];
  const edited = (at: number, length: number, text: string): Key => signs.toSpliced(at, length, text).join('');
  const like = (sets: readonly string[], at: number): string[] => [
    ...(sets.find((set) => set.includes(signs[at] ?? ' ')) ?? ''),
  ];
  const slips = [
    signs.flatMap((_, at) => like(LOOKALIKES, at).map((sign) => edited(at, 1, sign))),
    signs.map((sign, at) => edited(at, 2, (signs[at + 1] ?? '') + sign)),
    signs.map((_, at) => edited(at, 1, '')),
    signs.flatMap((_, at) => like(ALPHABETS, at).map((sign) => edited(at, 1, sign))),
    signs.flatMap((_, at) => like(ALPHABETS, at).flatMap((sign) => [edited(at, 0, sign), edited(at + 1, 0, sign)])),
  ];
  return [...new Set(slips.flat())].filter((slip) => slip !== key);
}
