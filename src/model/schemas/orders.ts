/** What an order, in any form, gives. */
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

export const ResolvedOrder = z
  .object({
    file: z.string(),
    headers: z.array(z.string()).readonly(),
    delimiter: z.string(),
    lines: z.array(OrderLine),
  })
  .meta({ id: 'ResolvedOrder' });
export type ResolvedOrder = z.infer<typeof ResolvedOrder>;
