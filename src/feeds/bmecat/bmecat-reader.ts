import { PartlineError } from '../../model/errors.ts';
import { keyOf } from '../../model/keys.ts';
import { LIMITS } from '../../model/limits.ts';
import { PackedMap } from '../../model/packed-map.ts';
import type { FileReading, ReadingOptions } from '../../model/schemas/index.ts';
import type { RowChunk } from '../feed.ts';
import type { TextFile } from '../input/text-file.ts';
import type { FileReader } from '../reader.ts';
import { Categories, GROUP_ELEMENTS, GROUP_MAP } from './categories.ts';
import { editionOf } from './editions.ts';
import { type Element, text } from './element.ts';
import { readElements, TRANSACTIONS } from './element-parser.ts';
import { type Head, readHead } from './head.ts';
import { columnsOf, groupRow, type ProductContext, productRow } from './product-row.ts';

/** The format fixes what each element means, so of the options for columns and cells only `priceFrom` and `vat` apply. */
export async function openBmecat(file: TextFile, options: ReadingOptions): Promise<FileReader> {
  const head = await readHead(file);
  const reading: FileReading = { file: file.name, format: 'bmecat', encoding: file.encoding, columns: [] };
  let categories = new Categories(head.language);
  return {
    reading,
    columns: columnsOf(head),
    header: { ...head.feed, edition: editionOf(head.version, head.language), groups: () => categories.names() },
    async *read(): AsyncGenerator<RowChunk> {
      categories = new Categories(head.language);
      if (head.transaction !== 'T_UPDATE_PRICES') yield* readCategories(file, head, categories);
      yield* readProducts(file, { file: file.name, head, categories, options });
    },
  };
}

/** It yields empty chunks, so that the caller can cancel between them. */
async function* readCategories(file: TextFile, head: Head, categories: Categories): AsyncGenerator<RowChunk> {
  for await (const { elements } of readElements(file, GROUP_ELEMENTS)) {
    for (const element of elements) categories.add(element);
    yield { rows: [], fraction: 0 };
  }
  categories.isComplete = head.feed.full === true;
}

async function* readProducts(file: TextFile, context: ProductContext): AsyncGenerator<RowChunk> {
  let transactions = 0;
  const isUpdate = context.head.transaction === 'T_UPDATE_PRODUCTS';
  const sent = new PackedMap();
  const rowsOf = (element: Element): RowChunk['rows'] => {
    if (element.name === 'PRODUCT') {
      if (isUpdate) sent.add(keyIn(element, 'SUPPLIER_PID'), 1);
      return [productRow(element, context)];
    }
    const key = keyIn(element, 'PROD_ID');
    if (element.name !== GROUP_MAP || sent.get(key) || !context.categories.of(key)) return [];
    sent.add(key, 1);
    return [groupRow(element, context)];
  };
  for await (const { elements, fraction } of readElements(file, isUpdate ? ['PRODUCT', GROUP_MAP] : ['PRODUCT'])) {
    const second = elements.find(({ name }) => TRANSACTIONS.includes(name) && ++transactions > 1);
    if (second) {
      const message = `A BMEcat file holds one transaction; put this ${second.name} in a file of its own.`;
      throw new PartlineError('FEED_BROKEN', message, { file: file.name, line: second.line });
    }
    yield { rows: elements.flatMap(rowsOf), fraction };
  }
}

/** Cut just past the limit of a part number, so that overlong ones take no memory. */
function keyIn(element: Element, name: string): string {
  return keyOf(text(element, name)?.slice(0, LIMITS.skuLength + 1) ?? '');
}
