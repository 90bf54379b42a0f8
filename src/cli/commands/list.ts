import { type Command, Option } from 'commander';
import type { ListedProduct } from '../../index.ts';
import { ListOptions } from '../../model/schemas/index.ts';
import { describeCollision } from '../../wording/finding.ts';
import { describeOffer } from '../../wording/offers.ts';
import { formatPrice, formatStock, listOf } from '../../wording/values.ts';
import type { Context, WithCatalog } from '../context.ts';
import { withFlags } from '../flags.ts';
import { printRows } from '../print-rows.ts';
import type { Column } from '../text/table.ts';

const COLUMNS: Column<ListedProduct>[] = [
  { title: 'SKU', cell: (product) => product.sku },
  { title: 'Name', cell: (product) => product.name, maxWidth: 50 },
  { title: 'Brand', cell: (product) => product.brand, maxWidth: 20 },
  { title: 'Category', cell: (product) => product.category, maxWidth: 30 },
  { title: 'Type', cell: (product) => product.type, maxWidth: 20 },
  { title: 'Price', cell: formatPrice, align: 'right' },
  { title: 'Status', cell: (product) => product.status },
  { title: 'Stock', cell: (product) => formatStock(product.stock) },
  { title: 'Offers', cell: ({ offers }) => (offers.length > 1 ? listOf(offers.map(describeOffer)) : null) },
  { title: 'Note', cell: describeCollision, maxWidth: 200 },
];
const NONE = 'No products match.';

export function addList(program: Command, run: WithCatalog): void {
  withFlags(program.command('list'), ListOptions)
    .description('list products, a page at a time')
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
