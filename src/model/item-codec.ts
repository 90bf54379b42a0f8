/** Facts as every store keeps them: JSON, in tuples, because field names would double the size. */
import { PartlineError } from './errors.ts';
import type { Account, Facts, LinkStatement, Statement } from './facts.ts';
import type { Item } from './item.ts';
import type { Key } from './keys.ts';
import { NONE } from './lists.ts';
import type { LinkTerms } from './row.ts';
import { NEVER, type Stamp } from './stamps.ts';
import { viewOf } from './view.ts';

type StoredStatement = [feed: Stamp, line: number, values: Statement['values']];
type StoredLink = [feed: Stamp, to: LinkStatement['to'], line?: number, terms?: LinkTerms];
type StoredAccount = [
  source: Key,
  seen: Stamp,
  StoredStatement[],
  StoredLink[],
  spared?: readonly Stamp[],
  stockCutoff?: Stamp,
];
type StoredFacts = [StoredAccount[], rest?: Omit<Facts, 'accounts'>];

export function encodeFacts(facts: Facts): string {
  const { spelling, chain, archived } = facts;
  const accounts = facts.accounts.map(encodeAccount);
  const stored: StoredFacts = (spelling ?? chain ?? archived) ? [accounts, { spelling, chain, archived }] : [accounts];
  return escapeSeparators(JSON.stringify(stored));
}

/** Line and paragraph separators may stand in JSON as they are, but not every store takes them. */
export function escapeSeparators(json: string): string {
  return json.replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`);
}

function encodeAccount({ source, seen, statements, links, spared, stockCutoff }: Account): StoredAccount {
  const stored: StoredAccount = [
    source,
    seen,
    statements.map(({ feed, line, values }) => [feed, line, values]),
    links.map(({ feed, to, line, terms }) => (terms ? [feed, to, line, terms] : [feed, to])),
  ];
  if (stockCutoff !== NEVER) stored.push(spared, stockCutoff);
  else if (spared.length > 0) stored.push(spared);
  return stored;
}

export function decodeItem(key: Key, revision: number, id: number | null, text: string): Item {
  try {
    const [stored, rest] = JSON.parse(text) as StoredFacts;
    const accounts = stored.map(decodeAccount);
    const facts: Facts = rest ? { accounts, ...rest } : { accounts };
    return { key, revision, id, facts, view: viewOf(facts) };
  } catch (cause) {
    const message = `What is stored about "${key}" cannot be read; restore the store from a backup.`;
    throw new PartlineError('STORE_DAMAGED', message, { cause });
  }
}

function decodeAccount(stored: StoredAccount): Account {
  return {
    source: stored[0],
    seen: stored[1],
    statements: stored[2].map((statement) => ({ feed: statement[0], line: statement[1], values: statement[2] })),
    links: stored[3].map((link) => ({ feed: link[0], to: link[1], line: link[2] ?? 0, terms: link[3] })),
    spared: stored[4] ?? NONE,
    stockCutoff: stored[5] ?? NEVER,
  };
}
