/** Turns items, of any format, and the contributions in a source's base into text and back. */

import { PartlineError } from '../errors.ts';
import type { Key } from '../keys.ts';
import type { Stamp } from '../merging/stamps.ts';
import type { LinkTerms } from '../rows/row.ts';
import type { Contribution, Facts, LinkStatement, Rank, Values } from './facts.ts';
import { factsIn, storedFacts } from './facts-codec.ts';
import { factsOfFormat1 } from './format-1.ts';
import { factsOfFormat2 } from './format-2.ts';
import type { Item } from './item.ts';
import { viewOf } from './view.ts';

type StoredStatement = [feed: Stamp, values: Values];
type StoredLink = [feed: Stamp, to: LinkStatement['to'], terms?: LinkTerms];
type StoredContribution = [
  source: Key,
  StoredStatement[],
  StoredLink[],
  rebuiltAt?: number,
  spelling?: string | null,
  Rank?,
];

/** With the item's key, the text is shorter, and can be read only under that key. */
export function encodeFacts(facts: Facts, key: Key = ''): string {
  return escapeSeparators(JSON.stringify(storedFacts(facts, key)));
}

/** Escapes U+2028 and U+2029. JSON allows these line and paragraph separators as they are, but not every store does. */
export function escapeSeparators(json: string): string {
  return json.replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`);
}

export function decodeItem(key: Key, revision: number, id: number | null, text: string): Item {
  try {
    const facts = decodeFacts(JSON.parse(text), key);
    return { key, revision, id, facts, view: viewOf(facts) };
  } catch (cause) {
    const message = `What is stored about "${key}" cannot be read; restore the store from a backup.`;
    throw new PartlineError('STORE_DAMAGED', message, { cause });
  }
}

function decodeFacts(stored: ReturnType<typeof JSON.parse>, key: Key): Facts {
  if (typeof stored[0] === 'string') return factsIn(stored, key);
  if (stored[0] !== 2) return factsOfFormat2(factsOfFormat1(stored));
  return factsOfFormat2({ contributions: stored[1].map(contributionFromStored), ...stored[2] });
}

export function encodeContribution(contribution: Contribution): string {
  return JSON.stringify(storedContribution(contribution));
}

export function decodeContribution(text: string): Contribution {
  return contributionFromStored(JSON.parse(text));
}

function storedContribution({
  source,
  statements,
  links,
  rebuiltAt,
  spelling,
  rank,
}: Contribution): StoredContribution {
  const stored: StoredContribution = [
    source,
    statements.map(({ feed, values }) => [feed, values]),
    links.map(({ feed, to, terms }) => (terms ? [feed, to, terms] : [feed, to])),
  ];
  if (rank) stored.push(rebuiltAt, spelling ?? null, rank);
  else if (spelling !== undefined) stored.push(rebuiltAt, spelling);
  else if (rebuiltAt > 0) stored.push(rebuiltAt);
  return stored;
}

function contributionFromStored(stored: StoredContribution): Contribution {
  return {
    source: stored[0],
    statements: stored[1].map((statement) => ({ feed: statement[0], values: statement[1] })),
    links: stored[2].map((link) => ({ feed: link[0], to: link[1], terms: link[2] })),
    spelling: stored[4] ?? undefined,
    rebuiltAt: stored[3] ?? 0,
    rank: stored[5],
  };
}
