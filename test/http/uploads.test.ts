import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { KeptUploads } from '../../src/http/kept-uploads.ts';
import { savedWorkbook } from '../feeds/workbooks.ts';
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

test('an upload serves several imports until it is removed, and names its sheets whether or not they can be read', async () => {
  const { get, post, send } = await serve();
  const sheets = {
    List: [
      ['sku', 'price'],
      ['A', 1],
      ['B', 2],
    ],
    Notes: [
      ['Terms', 'Days'],
      ['Net', 30],
    ],
    Blank: [],
  };
  const { id } = (await post('/api/uploads?name=list.xlsx', savedWorkbook(sheets, { hidden: 'Notes' }))).json;
  const importing = (query, body?) => post(`/api/imports?wait&upload=${id}&${query}`, body);
  const offered = [
    { sheet: 'List', rows: 2, headers: ['sku', 'price'] },
    { sheet: 'Notes', isHidden: true },
  ];
  expect((await importing('dryRun&sheet=Blank')).json).toMatchObject({ status: 422, sheets: offered });
  expect((await importing('dryRun', 'sku\nC\n')).status).toBe(400);
  const { headers } = await importing('sheet=List');
  expect((await get(headers.location)).json).toMatchObject({
    feed: 1,
    report: { created: 2 },
    preview: { sheets: offered, files: [{ scope: 'List', samples: [{ values: ['A', 'B'] }, { values: ['1', '2'] }] }] },
  });
  await send('DELETE', `/api/uploads/${id}`);
  expect((await importing('dryRun')).json).toMatchObject({ status: 404, option: 'upload' });
});

test('kept uploads are bounded in number, size and time, and outlast that only for an import that has them', async () => {
  const uploads = new KeptUploads({ count: 3, ofASender: 2, bytes: 20, seconds: 60 });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(async () => {
    await uploads.removeAll();
    vi.useRealTimers();
  });
  const add = (text, sender) => uploads.add(Readable.from([{ name: 'a', bytes: [Buffer.from(text)] }]), sender);
  const [first, , third] = [await add('1', 'ada'), await add('2', 'ada'), await add('3', 'ada')];
  expect(() => uploads.lend(first, 'ada')).toThrow('no longer has');
  await expect(add('x'.repeat(19), 'ben')).rejects.toMatchObject({ code: 'BUSY' });
  await add('x'.repeat(18), 'ben');
  await expect(add('', 'cy')).rejects.toMatchObject({ code: 'BUSY' });

  const loan = uploads.lend(third, 'ada');
  await vi.advanceTimersByTimeAsync(61_000);
  expect(() => uploads.lend(third, 'ada')).toThrow('no longer has');
  expect(readFileSync(loan.files[0].path, 'utf8')).toBe('3');
  await loan.end();
  await add('x'.repeat(20), 'cy');
});
