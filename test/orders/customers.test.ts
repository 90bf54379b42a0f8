import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openCatalog, type ResolvedOrder } from '../../src/index.ts';
import { fileOf } from '../support/files.ts';

const textOf = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

const ORDERS = textOf('orders.txt')
  .split(/^=== /m)
  .slice(1)
  .map((order) => {
    const [title, ...rows] = order.replaceAll('⇥', '\t').replace(/\n$/, '').split('\n');
    const lines = rows.map((row) => row.split(' ⇒ '));
    return { title, texts: lines.map(([text]) => text), truths: lines.map(([, truth]) => truth?.split('; ') ?? []) };
  });

/** A line that is read twice, or under the wrong part, is wrong too. A bare number asks for one. */
function verdictOn(truth: string[], read: ResolvedOrder['lines'], isQuoted: boolean) {
  const reasons = read.flatMap(({ attention }) => attention.map(({ kind }) => kind));
  const silent = read.filter(({ attention }) => attention.length === 0);
  if (silent.some(({ quantity, resolution }) => !truth.includes(`${quantity ?? 1} ${resolution?.sku}`))) return 'wrong';
  if (reasons.length === 0) return read.length < truth.length ? 'lost' : truth.length > 0 ? 'answered' : 'skipped';
  if (truth.some((one) => one.includes('?')) || isQuoted || reasons.every((kind) => kind === 'repeated'))
    return 'asked';
  return truth.length > 0 ? 'needless on a part' : 'needless on no part';
}

test('of 60 orders, no line is lost or gets a wrong quantity in silence', async () => {
  const catalog = await openCatalog(':memory:');
  await catalog.import(fileOf(textOf('catalog.csv')));
  const verdicts: Record<string, string[]> = { lost: [], wrong: [] };
  for (const { title, texts, truths } of ORDERS) {
    const order = await catalog.resolveFile(fileOf(`${texts.join('\n')}\n`)).catch((error) => {
      if (error.code !== 'FEED_AMBIGUOUS') throw error;
      verdicts.refused = [...(verdicts.refused ?? []), `${title}: ${error.message}`];
    });
    for (const [at, text] of order ? texts.entries() : []) {
      if (text.trim() === '') continue;
      const read = (order as ResolvedOrder).lines.filter(({ line }) => line === at + 1);
      const isQuoted = truths[at].length === 0 && read.some(({ attention }) => attention[0]?.kind === 'quoted');
      const verdict = verdictOn(truths[at], read, isQuoted);
      const said = read.map(({ sku, quantity, attention }) => `${quantity} ${sku} ${attention[0]?.text ?? ''}`);
      verdicts[verdict] = [...(verdicts[verdict] ?? []), `${text} ⇒ ${said.join('; ')}`];
    }
  }
  await catalog.close();
  const counts = Object.fromEntries(Object.entries(verdicts).map(([verdict, { length }]) => [verdict, length]));
  expect(ORDERS).toHaveLength(60);
  expect([...verdicts.lost, ...verdicts.wrong]).toEqual([]);
  // docs/orders.md gives these figures.
  expect(counts).toEqual({
    lost: 0,
    wrong: 0,
    answered: 100,
    skipped: 111,
    asked: 23,
    'needless on a part': 28,
    'needless on no part': 18,
    refused: 1,
  });
});
