import { existsSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readFeed } from './read-feed.ts';

const CLEAN = 'sku,name,price,successor\n0042,Kühler groß,12.5,B\nB,Öl 5 €,7,\n';

describe('a table as people save it', () => {
  test.each([
    ['clean', CLEAN],
    ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replace('12.5', '12,50')],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['bars', CLEAN.replaceAll(',', '|')],
    ['a sep= line', `sep=^\r\n${CLEAN.replaceAll(',', '^')}`],
    ['a byte order mark', `\ufeff${CLEAN}`],
    ['UTF-16LE', iconv.encode(CLEAN, 'utf-16le', { addBOM: true })],
    ['UTF-16BE without a mark', iconv.encode(CLEAN, 'utf-16be')],
    ['Windows-1252', iconv.encode(CLEAN, 'windows-1252')],
    ['mixed line ends', CLEAN.replace('\n', '\r\n').replace('B\n', 'B\r')],
    ['no last line break', CLEAN.trimEnd()],
    ['titles and comments', `Part\n"Prices, 2024\n# sku,name,price,successor\n,,,\n\n${CLEAN}`],
    ['empty rows', CLEAN.replaceAll('\n', '\n\n,,,\n  \n')],
    ['every cell quoted, with spaces', CLEAN.replace(/[^,\n]+/g, ' "$&"')],
    ['spaces after quotes', CLEAN.replace(/[^,\n]+/g, '"$&" ')],
    ['every line in quotes', CLEAN.replace(/.+/g, '"$&"')],
    ['one line in quotes, with its own doubled', CLEAN.replace(/0042,(.+?)(,.+)/, '"0042,""$1""$2"')],
    ['empty columns at both sides', CLEAN.replace(/.+/g, ',$&,,')],
    ['other headers', CLEAN.replace(/.+/, 'ART.-NR.,Bezeichnung,"Regular\nprice", Następca ')],
    ['a Markdown fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ['the header twice', CLEAN.replace('B\n', 'B\nsku,name,price,successor\n')],
  ])('%s', async (_, content) => {
    const { rows, rejected, error, links } = await readFeed(content);
    expect([rejected, error]).toEqual([[], undefined]);
    expect(rows.map(({ sku, fields, attributes }) => [sku, fields, attributes])).toEqual([
      ['0042', { name: 'Kühler groß', price: '12.5' }, null],
      ['B', { name: 'Öl 5 €', price: '7' }, null],
    ]);
    expect(links).toEqual(['0042>B']);
  });

  test.each([
    ['windows-1250', 'Łożysko wału, część główna'],
    ['windows-1250', 'Pompa ciepła'],
    ['windows-1250', 'Wąż'],
    ['windows-1250', 'Śruba M8 ocynkowana'],
    ['iso-8859-2', 'Wąż chłodnicy'],
    ['iso-8859-2', 'Łącznik stabilizatora'],
    ['windows-1252', 'BMW Kühler'],
    ['windows-1252', 'Pièce détachée'],
    ['windows-1252', 'Tür'],
    ['windows-1252', 'Lüfter 90 m³/h, 4 mm²'],
    ['windows-1252', 'Piñón'],
    ['windows-1252', 'CAÑUELAS'],
    ['windows-1252', 'Schraube Ø 8 90°'],
    ['windows-1251', 'Насос охлаждения двигателя'],
  ])('%s: %s, far down the file', async (encoding, name) => {
    const { rows } = await readFeed(iconv.encode(`sku;name\n${'A;Pump\n'.repeat(10_000)}B;${name}\n`, encoding));
    expect(rows.at(-1)?.fields.name).toBe(name);
  });

  test.each(['Filter 5 µ', '10µF', '5 £', 'Kühler', 'Größe 90°', 'PIÑÓN', 'Pièce détachée', '90 m³/h'])(
    '%s is Windows-1252, with no question',
    async (name) => {
      const { feed, rows } = await readFeed(iconv.encode(`sku;name\nA;${name}\n`, 'windows-1252'));
      expect([rows[0]?.fields.name, feed.questions]).toEqual([name, []]);
    },
  );

  test.each([
    ['windows-1254', 'Yağ filtresi, soğutma suyu bağlantı parçası, çıkış'],
    ['windows-1253', 'Αντλία νερού για κινητήρα'],
    ['koi8-r', 'Насос охлаждения двигателя'],
    ['cp850', 'Kühler für Öl, größere Ausführung'],
    ['gbk', '发动机冷却水泵 不锈钢螺丝'],
    ['shift_jis', 'エンジンの冷却ポンプ'],
    ['euc-kr', '엔진 냉각수 펌프'],
  ])('%s is read right, or is among the choices', async (encoding, name) => {
    const bytes = iconv.encode(`sku;name\nA;${name}\n`, encoding);
    const { feed, rows } = await readFeed(bytes);
    const offered = feed.questions[0]?.choices.map(({ options }) => iconv.decode(bytes, options.encoding));
    expect((offered ?? [rows[0]?.fields.name]).join()).toContain(name);
  });

  test('a doubtful code page is a question that spells a word each way', async () => {
    const bytes = iconv.encode('sku;name\nA;Kühler\nB;Poznań\n', 'windows-1250');
    const [question, ...others] = (await readFeed(bytes)).feed.questions;
    expect([question.about, others]).toEqual(['values', []]);
    expect(question.choices).toContainEqual({ text: 'Poznañ (windows-1252)', options: { encoding: 'windows-1252' } });
    const right = question.choices.find(({ text }) => text.startsWith('Poznań'));
    const { feed, rows } = await readFeed(bytes, right?.options);
    expect([rows[1]?.fields.name, feed.questions]).toEqual(['Poznań', []]);
  });

  test('UTF-8 wins over a code page that was named for another file', async () => {
    expect((await readFeed('sku,name\nA,Tür\n', { encoding: 'windows-1250' })).rows[0]?.fields.name).toBe('Tür');
  });

  test('the encoding can be named', async () => {
    const { rows } = await readFeed(iconv.encode('sku,name\nA,Tür\n', 'cp850'), { encoding: 'cp850' });
    expect(rows[0]?.fields.name).toBe('Tür');
  });

  test.each(['utf-8', 'utf-16le', 'utf-16be'])('the byte order mark of %s wins over the option', async (encoding) => {
    const bytes = iconv.encode('sku,name\nA,Tür\n', encoding, { addBOM: true });
    expect((await readFeed(bytes, { encoding: 'cp850' })).rows[0]?.fields.name).toBe('Tür');
  });

  test('bare quotes are read as typed', async () => {
    const { rows } = await readFeed('sku,name\nA,12" pipe\nB,"Big" pipe\nC,"""Two\nlines"""\n');
    expect(rows.map(({ fields }) => fields.name)).toEqual(['12" pipe', '"Big" pipe', '"Two\nlines"']);
  });

  test('spaces after quotes are dropped in every chunk, but not from quoted text', async () => {
    const { rows } = await readFeed(`sku,name\n${'"Ä"  ,"12"" , ö" \n\nB,"""x"" "\n'.repeat(5000)}`);
    expect(rows).toHaveLength(10_000);
    expect(new Set(rows.map(({ sku, fields }) => `${sku}:${fields.name}`))).toEqual(new Set(['Ä:12" , ö', 'B:"x"']));
  });

  test('a row has the line on which it starts, in every chunk', async () => {
    const { rows } = await readFeed(`Title\r\n\r\nsku,name\r\n${'A,"one\r\ntwö"\r\n\r\n'.repeat(12_000)}`);
    expect(rows.map(({ line }) => line)).toEqual(Array.from({ length: 12_000 }, (_, at) => 4 + 3 * at));
    expect(new Set(rows.map(({ fields }) => fields.name))).toEqual(new Set(['one\r\ntwö']));
  });
});

test('a sentence in quotes is not split at its commas, nor is a cell in a table of one column', async () => {
  const noted = await readFeed(`${CLEAN}"Prices exclude tax, freight, packing, duty"\n`);
  expect([noted.skus, noted.rejected]).toEqual([['0042', 'B'], []]);
  expect((await readFeed('sku\n"A1,B1,C1"\n')).skus).toEqual(['A1,B1,C1']);
});

test('a row that numbers the columns is no part', async () => {
  const { skus } = await readFeed('Pos;SKU;Name;Price;Stock\n1;2;3;4;5\n1;2;Pump;4;5\n2;7;Seal;4;5\n');
  expect(skus).toEqual(['2', '7']);
});

describe('a damaged table', () => {
  test.each([
    ['a cell too many', 'B,Pump, large', /more cells/],
    ['NUL', 'B,Pu\0mp', /NUL/],
  ])('%s rejects its row and keeps its SKU', async (_, row, cause) => {
    const { skus, rejected } = await readFeed(`sku,name\nA,x\n${row}\nC,y\n`);
    expect(skus).toEqual(['A', 'C']);
    expect(rejected).toMatchObject([{ file: 'feed', line: 3, sku: 'B', cause: expect.stringMatching(cause) }]);
  });

  test('a byte that is not UTF-8 rejects its row, but a replacement character that was sent does not', async () => {
    const damaged = Buffer.concat([Buffer.from('sku,name\nA,Kühler groß\nB,T'), Buffer.from([0xfc, 0x72, 0x0a])]);
    expect((await readFeed(damaged)).rejected).toMatchObject([{ sku: 'B', cause: expect.stringMatching(/encoding/) }]);
    expect((await readFeed('sku,name\nA,T\ufffdr\n')).skus).toEqual(['A']);
    expect((await readFeed(Buffer.concat([damaged, Buffer.from('C,T\ufffdr\n')]))).skus).not.toContain('B');
  });

  test.each([
    ['a quote that is never closed', 'B,"Pump,1\nC,y,2\n'],
    ['a quote that runs into a later one', 'B,"Pump,1\nC,"y",2\nD,z,3\n'],
    ['a quote that an inch mark closes', 'B,"Pump,1\nC,y,2\nD,12",3\n'],
    ['a quote before megabytes of rows', `B,"Pump,1\n${'C,y,2\n'.repeat(700_000)}`],
    ['a last row cut short', 'B,Pu'],
  ])('%s breaks the feed off at its line', async (_, rest) => {
    const { error } = await readFeed(`sku,name,price\nA,x,1\n\n${rest}`);
    expect(error).toMatchObject({ code: 'FEED_BROKEN', line: 4 });
  });

  test('a total is no part', async () => {
    const { skus, rejected } = await readFeed('sku,name,price\nTOTAL,Engine oil,9\nTotal,,9\n');
    expect([skus, rejected.map(({ line }) => line)]).toEqual([['TOTAL'], [3]]);
  });

  test.each(['utf-16le', 'utf-16be'] as const)(
    'in %s, half a pair is damage, and one across chunks is not',
    async (encoding) => {
      const name = '😀'.repeat(20_000);
      const bytes = Buffer.from(`sku,name\nA,${name}\nB,x\ud800y\n`, 'utf16le');
      const { rows, rejected } = await readFeed(encoding === 'utf-16be' ? bytes.swap16() : bytes);
      expect(rows.map(({ fields }) => fields.name === name)).toEqual([true]);
      expect(rejected).toMatchObject([{ sku: 'B' }]);
    },
  );

  test('a short last row is sound where rows leave out their blanks', async () => {
    expect(await readFeed('sku,name,price\nA,x\nB,y')).toMatchObject({ skus: ['A', 'B'], error: undefined });
  });
});

const LDRAW = new URL('../../../shared/data/ldraw-parts.tsv', import.meta.url).pathname;

test.skipIf(!existsSync(LDRAW))('the LDraw parts list is read whole (skipped without the file)', async () => {
  const { rows, rejected, links } = await readFeed({ files: [LDRAW] });
  expect([rows.length, rejected.length, links.length]).toEqual([18_218, 0, 987]);
  expect(rows.filter(({ fields }) => fields.name?.includes('"'))).toHaveLength(1454);
  expect(links).toContain('100>3665');
});

test('a code page is found where its only accents come late, at the border of two blocks', async () => {
  const start = `sku,name\n${'K1,Pump\n'.repeat(16_382)}K2,`;
  const { rows } = await readFeed(Buffer.from(`${start}Kühler für Öl größer\n`, 'latin1'));
  expect(rows.at(-1)?.fields.name).toBe('Kühler für Öl größer');
});
