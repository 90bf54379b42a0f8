import type { Key } from '../keys.ts';

/**
 * The lengths of number that get suggestions. A shorter number is one typo away from too many others, and a longer one
 * was probably not typed by hand.
 */
const LENGTH = { least: 4, most: 30 };
const LOOKALIKES = ['0o', '1il', '2z', '5s', '6g', '8b'];
const ALPHABETS = ['0123456789', 'abcdefghijklmnopqrstuvwxyz'];

/**
 * All keys that one typo could have turned into this one, the likeliest first: a character misread as one that looks
 * like it, two swapped, one too many, one wrong, or one missing.
 */
export function typosOf(key: Key): Key[] {
  const characters = [...key];
  if (characters.length < LENGTH.least || characters.length > LENGTH.most) return [];
  const edited = (at: number, length: number, text: string): Key => characters.toSpliced(at, length, text).join('');
  const like = (sets: readonly string[], at: number): string[] => [
    ...(sets.find((set) => set.includes(characters[at] ?? ' ')) ?? ''),
  ];
  const typos = [
    characters.flatMap((_, at) => like(LOOKALIKES, at).map((character) => edited(at, 1, character))),
    characters.map((character, at) => edited(at, 2, (characters[at + 1] ?? '') + character)),
    characters.map((_, at) => edited(at, 1, '')),
    characters.flatMap((_, at) => like(ALPHABETS, at).map((character) => edited(at, 1, character))),
    characters.flatMap((_, at) =>
      like(ALPHABETS, at).flatMap((character) => [edited(at, 0, character), edited(at + 1, 0, character)]),
    ),
  ];
  return [...new Set(typos.flat())].filter((typo) => typo !== key);
}
