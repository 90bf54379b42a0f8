import { PartlineError } from '../../model/errors.ts';
import type { FileReading } from '../../model/schemas/index.ts';
import type { RowChunk } from '../feed.ts';
import type { TextFile } from '../input/text-file.ts';
import type { FileReader } from '../reader.ts';
import { Categories, GROUP_ELEMENTS } from './categories.ts';
import { readElements } from './element-parser.ts';
import { type Head, readHead } from './head.ts';
import { columnsOf, type ProductContext, productRow } from './product-row.ts';

/** The format fixes what each element means, so no reading option applies. */
export async function openBmecat(file: TextFile): Promise<FileReader> {
  const head = await readHead(file);
  const reading: FileReading = { file: file.name, format: 'bmecat', encoding: file.encoding, columns: [] };
  return {
    reading,
    columns: columnsOf(head),
    header: head.feed,
    async *read(time = head.feed.time ?? Date.now()): AsyncGenerator<RowChunk> {
      const categories = new Categories(head.language);
      if (head.transaction !== 'T_UPDATE_PRICES') yield* readCategories(file, head, categories);
      let notValid = 0;
      const onPriceNotValid = (): void => {
        reading.pricesNotValid = ++notValid;
      };
      yield* readProducts(file, { file: file.name, head, categories, time, onPriceNotValid });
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
  for await (const { elements, fraction } of readElements(file, ['PRODUCT'])) {
    const second = elements.find(({ name }) => name !== 'PRODUCT' && ++transactions > 1);
    if (second) {
      const message = `A BMEcat file holds one transaction; put this ${second.name} in a file of its own.`;
      throw new PartlineError('FEED_BROKEN', message, { file: file.name, line: second.line });
    }
    const products = elements.filter(({ name }) => name === 'PRODUCT');
    yield { rows: products.map((product) => productRow(product, context)), fraction };
  }
}
