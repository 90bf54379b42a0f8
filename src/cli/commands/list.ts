import { type Command, Option } from 'commander';
import type { ListedProduct, ListOptions } from '../../index.ts';
import type { Context, Run } from '../context.ts';
import { wholeNumber } from '../option-values.ts';
import { printRows } from '../print-rows.ts';
import { formatPrice, formatStock } from '../text/phrases.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<ListedProduct>[] = [
  { title: 'SKU', cell: (product) => product.sku },
  { title: 'Name', cell: (product) => product.name, maxWidth: 50 },
  { title: 'Category', cell: (product) => product.category, maxWidth: 30 },
  { title: 'Type', cell: (product) => product.type, maxWidth: 20 },
  { title: 'Price', cell: formatPrice, align: 'right' },
  { title: 'Status', cell: (product) => product.status },
  { title: 'Stock', cell: (product) => formatStock(product.stock) },
];
const NONE = 'No products match.';

export function addList(program: Command, run: Run): void {
  program
    .command('list')
    .description('list products, a page at a time')
    .option('--category <name>', 'only this category')
    .option('--type <name>', 'only this type')
    .option('--warehouse <name>', 'only products with stock above zero there')
    .addOption(new Option('--status <status>', 'only this status').choices(['active', 'discontinued']))
    .option('--archived', 'archived products instead of the others')
    .addOption(new Option('--sort <order>', 'the order (default: sku)').choices(['sku', 'name']))
    .option('--limit <count>', 'products on a page (default: 50)', wholeNumber)
    .option('--after <cursor>', 'the cursor that ended the page before')
    .addOption(new Option('--all', 'every page').conflicts('limit'))
    .action(({ all, ...options }: ListOptions & { all?: boolean }) =>
      run((context) => (all ? printAll : printPage)(context, { ...options, signal: context.signal })),
    );
}

async function printAll(context: Context, options: ListOptions): Promise<void> {
  await printRows(context, context.catalog.listAll(options), COLUMNS, NONE);
}

async function printPage(context: Context, options: ListOptions): Promise<void> {
  const { products, cursor } = await context.catalog.list(options);
  await printRows(context, products, COLUMNS, NONE);
  if (cursor !== null) await context.print({ cursor }, () => ['', `Next page: --after ${cursor}`]);
}
