import { OrderFileOptions, type ResolvedOrder } from '../../model/schemas/index.ts';
import { checked } from '../../model/schemas/option-values.ts';
import { orderToCsv } from './order-csv.ts';
import { shortageToCsv, shortageToWorkbook } from './shortage-file.ts';

/** The order with its answers, or its shortage, as a file's content. Only a workbook is bytes. */
export async function orderToFile(order: ResolvedOrder, options: OrderFileOptions): Promise<string | Uint8Array> {
  const { format, supplier } = checked(OrderFileOptions, options);
  if (format === 'shortage-xlsx') return shortageToWorkbook(order, supplier);
  return format === 'shortage-csv' ? shortageToCsv(order, supplier) : orderToCsv(order);
}
