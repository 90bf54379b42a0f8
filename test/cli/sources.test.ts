import { expect, onTestFinished, test } from 'vitest';
import { Workspace } from '../support/cli.ts';

function workspace() {
  const here = new Workspace();
  onTestFinished(() => here.remove());
  return here;
}

test('a mistyped source is pointed out, ranked and removed', async () => {
  const here = workspace();
  const file = here.write('a.csv', ['sku,price', 'A,7']);
  await here.text('import', file, '--source', 'acme');
  const slip = await here.text('import', here.write('b.csv', ['sku,price', 'A,9']), '--source', 'acem');
  expect(slip).toContain('acem is a new source. Did you mean acme?');
  expect(slip).toContain('It overrules 1 value of other sources');

  expect(await here.text('source', 'set', 'acem', '--rank', '-1')).toContain('The rank has changed 1 product.');
  expect(await here.text('sources')).toMatch(/acem +-1 +1 .* a slip for acme\?/);
  expect(await here.text('list', '--source', 'acem')).toContain('acem at 9.00, acme at 7.00');
  expect(await here.text('source', 'remove', 'acem')).toContain('The source acem is removed');
  expect(await here.json('sources')).toMatchObject([{ source: 'acme' }]);
});

test('a collision is described, and a wrong correction gets one sentence', async () => {
  const here = workspace();
  await here.text('import', here.write('a.csv', ['sku,brand,name', 'A 1,Mann,Oil filter']), '--source', 'de');
  await here.text('import', here.write('b.csv', ['sku,brand,name', 'A 1,Askoll,Drain pump']), '--source', 'pl');
  expect((await here.text('resolve', 'A 1', '--quantity', '1')).split('\n')).toEqual([
    'A 1 stands for different parts, so there is no answer for it.',
    '  In de, A 1 is Mann Oil filter.',
    '  In pl, A 1 is Askoll Drain pump.',
    "  To say which is meant: partline correct 'A 1' --set brand=… --why …",
    '',
  ]);
  expect(await here.partline('correct', 'A 1', '--set', 'brand=Mann')).toMatchObject({
    status: 2,
    stderr: 'partline: A correction needs a reason; give --why.\n',
  });
  await here.text('correct', 'A 1', '--set', 'brand=Mann', '--why', 'ours');
  expect(await here.text('history', 'A 1')).toMatch(/correction .* brand +\(none\) +Mann .* ours/);
  expect(await here.text('show', 'A 1')).toMatch(/Corrections\n.*\n +brand +Mann /);
});
