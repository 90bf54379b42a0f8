// Shows Partline at work on the sample feeds, in a store that is thrown away.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bin, root } from './checkout.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const read = (name) => JSON.parse(readFileSync(join(root, 'sample', name), 'utf8'));
const [feeds, correction] = [read('feeds.json'), read('correction.json')];
const [catalog, delta, oldStock, kits, wholesaler, factory, announcement, cents] = feeds.map(importStep);
const steps = [
  catalog,
  ['A customer asks for an old water pump. Its successor, WP-1150, is in no feed yet: a gap.', 'resolve', 'WP-1100'],
  delta,
  oldStock,
  ['The gap has closed.', 'show', 'WP-1150'],
  [
    'A split, a dead end, a mistyped number, and the old pump again.',
    'resolve',
    'BK-300',
    'IG-75',
    'wp1100',
    'WP-1100',
  ],
  kits,
  ['A pick list uses up the old stock first.', 'resolve', 'TH-082', '--quantity', '50'],
  wholesaler,
  factory,
  announcement,
  cents,
  [feeds.at(-1).undo, 'undo', String(feeds.length)],
  [correction.about, 'correct', correction.sku, '--set', `price=${correction.set.price}`, '--why', correction.why],
  ["Each source's own offer is still there, with its terms and the price to come.", 'resolve', correction.sku],
  ['Our shelves first, and for the rest the cheapest supplier.', 'resolve', correction.sku, '--quantity', '200'],
];

function importStep({ about, file, source, kind, asOf, daysAgo, full, pricesInDays }) {
  return [
    about,
    ...['import', `sample/${file}`, '--source', source, '--as-of', asOf ?? dayIn(-daysAgo)],
    ...(kind ? ['--kind', kind] : []),
    ...(full ? ['--full'] : []),
    ...(pricesInDays ? ['--price-from', dayIn(pricesInDays)] : []),
  ];
}

/** Counted from today, so that whenever the tour is run the mistake is recent, and the new prices are still to come. */
function dayIn(days) {
  return new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);
}

function runStep([about, ...args], store) {
  const words = args.map((word) => (word.includes(' ') ? `"${word}"` : word));
  console.log(`# ${about}\n$ partline ${words.join(' ')}`);
  const { status } = spawnSync(process.execPath, [bin, ...args, '--store', store], { cwd: root, stdio: 'inherit' });
  console.log();
  return status === 0;
}

// Ctrl-C reaches the running step too. Outliving it lets the store be removed.
process.on('SIGINT', () => {});
const folder = mkdtempSync(join(tmpdir(), 'partline-sample-'));
try {
  if (steps.every((step) => runStep(step, join(folder, 'sample.db')))) {
    console.log('That was a throwaway store. For a catalog of your own: npm start -- import <file>');
  } else {
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
