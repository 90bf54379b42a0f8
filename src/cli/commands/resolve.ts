import { type Command, Option } from 'commander';
import { type OrderOptions, orderToCsv, type ResolveOptions } from '../../index.ts';
import type { Context, Run } from '../context.ts';
import { inputFile } from '../input-file.ts';
import { atOption, nonBlank, wholeNumber } from '../option-values.ts';
import { tell } from '../output.ts';
import { addReadingFlags } from '../reading-flags.ts';
import { describeResolution } from '../text/resolution.ts';

interface Flags extends Omit<OrderOptions, 'format'> {
  file?: string;
  format?: 'csv';
}

export function addResolve(program: Command, run: Run): void {
  const command = program
    .command('resolve')
    .description('say what replaces a number, and which warehouse has it')
    .argument('[sku...]', 'part numbers, old or new')
    .option('--quantity <n>', 'say what to take from where, and what to order, for so many', wholeNumber)
    .option('--warehouse <name>', 'count only the stock there', nonBlank)
    .addOption(atOption())
    .option('--file <file>', 'a list of numbers or an order sheet, in any table format; - is standard input', nonBlank)
    .addOption(
      new Option('--format <format>', 'write the file back, with the answers beside its lines').choices(['csv']),
    );
  addReadingFlags(command).action((skus: string[], { file, ...flags }: Flags) => {
    if ((file === undefined) === (skus.length === 0))
      command.error('error: give either part numbers (<sku...>) or --file');
    if (file === undefined && flags.format) command.error('error: --format needs --file');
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

async function resolveFile(context: Context, path: string, { format, ...options }: Flags): Promise<void> {
  const { catalog, signal, print, output } = context;
  const order = await catalog.resolveFile(inputFile(path, signal), { ...options, signal });
  for (const { line, fault, resolution } of order.lines) {
    if (fault !== null) {
      tell(`${order.file}:${line}: ${fault}`);
      context.needsAttention();
    }
    if (resolution && !format) await print(resolution, describeResolution);
  }
  if (format) await output.file(orderToCsv(order));
}
