/** A distributor's files: five suppliers' price lists, which overlap, and an ERP's stock. Each night changes 1% of each. */
import { writeFileSync } from 'node:fs';
import { describe, type Part } from './part.ts';
import { draw, shuffled, TOPIC } from './random.ts';

export const SUPPLIERS = ['de', 'pl', 'fr', 'it', 'es'];
export const ERP = 'erp';

export interface SourceFile {
  source: string;
  file: string;
  rows: number;
}

/** A quarter of the parts have a second supplier. */
export function suppliersOf(part: Part): string[] {
  const first = draw(TOPIC.supplier, part, SUPPLIERS.length);
  const places = draw(TOPIC.secondSupplier, part, 4) === 0 ? [first, (first + 1) % SUPPLIERS.length] : [first];
  return places.sort().map((place) => SUPPLIERS[place] as string);
}

export function priceOf(part: Part, supplier: string, night: number): string {
  return describe(part, revisionOf(part, night) + 100 * SUPPLIERS.indexOf(supplier)).price;
}

export function writeNight(parts: readonly Part[], night: number, newFile: () => string): SourceFile[] {
  function write(source: string, header: string, lineOf: (part: Part) => string | false): SourceFile {
    const lines = shuffled(parts, night).flatMap((part) => lineOf(part) || []);
    const file = newFile();
    writeFileSync(file, `${header}\n${lines.join('\n')}\n`, { flush: true });
    return { source, file, rows: lines.length };
  }
  const lists = SUPPLIERS.map((supplier) =>
    write(supplier, 'sku,brand,name,category,price,warehouse,quantity', (part) => {
      const { sku, name, category, quantity } = describe(part, revisionOf(part, night));
      const cells = [
        sku,
        `Brand ${part % 40}`,
        `"${name}"`,
        category,
        priceOf(part, supplier, night),
        supplier,
        quantity,
      ];
      return suppliersOf(part).includes(supplier) && cells.join(',');
    }),
  );
  const stock = write(ERP, 'sku,warehouse,quantity', (part) => {
    const { sku, warehouse, quantity } = describe(part, revisionOf(part, night));
    return part % 3 === 0 && [sku, warehouse, quantity].join(',');
  });
  return [...lists, stock];
}

function revisionOf(part: Part, night: number): number {
  return Math.floor((night + (part % 100)) / 100);
}
