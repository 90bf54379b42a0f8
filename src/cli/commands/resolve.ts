import type { Command } from 'commander';
import { orderToFile, type ResolveOptions } from '../../index.ts';
import { OrderFileOptions, OrderOptions, OrderReadingOptions } from '../../model/schemas/index.ts';
import { describeReading } from '../../wording/orders.ts';
import type { Context, WithCatalog } from '../context.ts';
import { flagOf, nonBlank, withFlagNames, withFlags } from '../flags.ts';
import { inputFile } from '../input-file.ts';
import { tell } from '../output.ts';
import { describeResolution } from '../text/resolution.ts';

interface Flags extends Omit<OrderOptions, 'format'>, OrderFileOptions {
  file?: string;
}

export function addResolve(program: Command, run: WithCatalog): void {
  const command = withFlags(program.command('resolve'), OrderOptions.extend(OrderFileOptions.shape))
    .description('say what replaces a number and which warehouse has it; with --quantity, also whom to order from')
    .argument('[sku...]', 'part numbers, old or new; also EANs and OE numbers')
    .option(
      '--file <file>',
      'a list of numbers, an e-mail, or an order sheet in any table format; - is standard input',
      nonBlank,
    );
  command.action((skus: string[], { file, ...flags }: Flags) => {
    if ((file === undefined) === (skus.length === 0))
      command.error('error: give either part numbers (<sku...>) or --file');
    const forFiles = Object.keys(flags).find((name) => name in OrderReadingOptions.shape);
    if (file === undefined && forFiles) command.error(`error: ${flagOf(forFiles)} needs --file`);
    if (flags.supplier && !flags.format?.startsWith('shortage'))
      command.error('error: --supplier needs --format shortage-csv or shortage-xlsx');
    return run((context) =>
      file === undefined ? resolveNumbers(context, skus, flags) : resolveFile(context, file, flags),
    );
  });
}

async function resolveNumbers(
  { catalog, signal, print }: Context,
  skus: string[],
  options: ResolveOptions,
): Promise<void> {
  for (const resolution of await catalog.resolveMany(skus, { ...options, signal }))
    await print(resolution, describeResolution);
}

async function resolveFile(context: Context, path: string, { format, supplier, ...options }: Flags): Promise<void> {
  const { catalog, signal, print, output } = context;
  const order = await catalog.resolveFile(inputFile(path, signal), { ...options, signal });
  tell(`${order.file}: ${describeReading(order.reading)}`);
  for (const { line, cells } of order.skipped) tell(`${order.file}:${line}: Skipped: ${cells.join(' ').trim()}`);
  for (const { line, attention, option, resolution } of order.lines) {
    for (const { text } of attention) tell(`${order.file}:${line}: ${withFlagNames(text, { option })}`);
    if (attention.length > 0) context.needsAttention();
    if (resolution && !format) await print({ ...resolution, line, attention }, describeResolution);
  }
  if (format) await output.file(await orderToFile(order, { format, supplier }));
}
