import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { PartlineError } from '../../src/model/errors.ts';
import { readFeed } from './read-feed.ts';
import { SAVED_WAYS } from './saved-ways.ts';

const BMECAT = `<?xml version="1.0" encoding="UTF-8"?>
<BMECAT version="1.2"><HEADER><CATALOG><CATALOG_ID>1</CATALOG_ID><CURRENCY>EUR</CURRENCY>
<DATETIME type="generation_date"><DATE>2020-01-02</DATE></DATETIME></CATALOG></HEADER><T_NEW_CATALOG>
<ARTICLE mode="new"><SUPPLIER_AID>A</SUPPLIER_AID>
<ARTICLE_DETAILS><DESCRIPTION_SHORT>Kühler</DESCRIPTION_SHORT></ARTICLE_DETAILS>
<ARTICLE_PRICE_DETAILS><ARTICLE_PRICE price_type="net_list"><PRICE_AMOUNT>1.50</PRICE_AMOUNT></ARTICLE_PRICE>
</ARTICLE_PRICE_DETAILS><ARTICLE_REFERENCE type="followup"><ART_ID_TO>B</ART_ID_TO></ARTICLE_REFERENCE></ARTICLE>
</T_NEW_CATALOG></BMECAT>`;

const WAYS = ['semicolons', 'UTF-16', 'gzip', 'Excel', 'JSON Lines', 'a JSON array', 'a wrapped JSON array'];
const SAMPLES = { ...Object.fromEntries(WAYS.map((way) => [way, SAVED_WAYS[way]])), BMEcat: BMECAT };

const place = fc.noBias(fc.nat(100_000));
const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\n\r\0,;{}[]\\<>&9-')));
const kind = fc.constantFrom('cut', 'change', 'change', 'double', 'remove');
const damages = fc.array(fc.record({ kind, place, byte }), { minLength: 1, maxLength: 3 });

function damaged(bytes, { kind, place, byte }) {
  const at = place % (bytes.length || 1);
  const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)];
  if (kind === 'cut') return before;
  if (kind === 'change') return Buffer.concat([before, Buffer.of(byte), after.subarray(1)]);
  return Buffer.concat(kind === 'double' ? [before, after.subarray(0, byte), after] : [before, after.subarray(byte)]);
}

/** Vitest itself fails the run on a hang or an unhandled rejection. */
async function expectRowsOrCodedError(bytes) {
  const { error } = await readFeed(Buffer.from(bytes)).catch((thrown) => ({ error: thrown }));
  if (error !== undefined) expect(error).toBeInstanceOf(PartlineError);
}

test.each(Object.keys(SAMPLES))('%s, damaged, gives rows or a coded error', async (way) => {
  const sound = Buffer.from(SAMPLES[way]);
  expect((await readFeed(sound)).rows).not.toEqual([]);
  const property = fc.asyncProperty(damages, (changes) => expectRowsOrCodedError(changes.reduce(damaged, sound)));
  await fc.assert(property, { seed: 5, numRuns: 100 });
});

test('so does a sound archive of damaged XML', async () => {
  const parts = unzipSync(SAVED_WAYS.Excel as Buffer);
  const names = Object.keys(parts).filter((name) => /^xl\/(?!theme).*\.(xml|rels)$/.test(name));
  const property = fc.asyncProperty(fc.constantFrom(...names), damages, (name, changes) =>
    expectRowsOrCodedError(zipSync({ ...parts, [name]: changes.reduce(damaged, parts[name]) })),
  );
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
