/** The result of resolving an order, whatever form the order came in. */
import { z } from 'zod';
import { Resolution } from './answers.ts';
import { textOrNull } from './products.ts';

const OrderLine = z.object({
  line: z.int(),
  cells: z.array(z.string()).describe('As the file has them.'),
  sku: z.string(),
  quantity: z.number().nullable(),
  fault: textOrNull.describe('Why the line cannot be read. A line has a fault or a resolution.'),
  option: z.string().optional().describe('The option that would settle the fault.'),
  resolution: z.union([Resolution, z.null()]),
});

const OrderColumn = z.object({ column: z.int().describe('From 1.'), header: textOrNull });

const OrderReading = z.object({
  headerLine: z.int().nullable(),
  sku: OrderColumn.nullable().describe('Null where the order is no table.'),
  quantity: OrderColumn.nullable(),
  patterns: z.array(z.string()).describe('Of the lines that were read as text, such as "quantity x number".'),
});

export const ResolvedOrder = z
  .object({
    file: z.string(),
    headers: z.array(z.string()).readonly(),
    delimiter: z.string(),
    reading: OrderReading,
    lines: z.array(OrderLine),
    skipped: z
      .array(OrderLine.pick({ line: true, cells: true }))
      .describe('Lines that order nothing, such as greetings.'),
  })
  .meta({ id: 'ResolvedOrder' });
export type ResolvedOrder = z.infer<typeof ResolvedOrder>;
