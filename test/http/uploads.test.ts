import { expect, test } from 'vitest';
import { serve } from '../support/served.ts';

const FORM = { 'content-type': 'multipart/form-data; boundary=x' };
const END = '--x--\r\n';
const part = (name, text) =>
  `--x\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n${text}\r\n`;

test("a form's files are one feed, with a rejects file for each kind of header", async () => {
  const { get, post } = await serve();
  const form = part('Köln.csv', 'sku,price\nA,1\nB,dear\n') + part('b.csv', 'sku,qty\nC,2\nD,lots\n') + END;
  const { json: report, headers } = await post('/api/imports?wait', form, FORM);
  expect(report).toMatchObject({ created: 2, files: [{ file: 'Köln.csv' }, { file: 'b.csv' }] });
  expect((await get(headers.location)).json.preview.columns).toContainEqual({ column: 'qty', values: ['2', 'lots'] });
  for (const { rejectsFiles } of [report, (await get('/api/feeds/1')).json.report]) {
    const texts = await Promise.all(rejectsFiles.map(async (url) => (await get(url)).text));
    expect(texts).toEqual([expect.stringMatching(/,B,dear\s+$/), expect.stringMatching(/,D,lots\s+$/)]);
  }
});

test('a form that is incomplete, or holds anything but files, imports nothing', async () => {
  const { get, post } = await serve();
  const whole = part('a.csv', 'sku\nA\n');
  const refusals = [
    ['incomplete', whole + part('b.csv', 'sku\nB')],
    ['incomplete', `${whole}--x\r\nContent-Dispo`],
    ['incomplete', `${whole}--x`],
    ['incomplete', 'sku\nA\n'],
    ['no file', `${whole}--x\r\nContent-Disposition: form-data; name="dryRun"\r\n\r\ntrue\r\n${END}`],
    ['Two files', whole + whole + END],
    ['100 files', Array.from({ length: 101 }, (_, n) => part(`${n}.csv`, 'sku\nA\n')).join('') + END],
  ];
  for (const [cause, form] of refusals) {
    expect((await post('/api/imports?wait', form, FORM)).json.detail, form).toContain(cause);
  }
  expect((await get('/api/feeds')).json.feeds).toEqual([]);
});
