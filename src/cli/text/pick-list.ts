import type { Resolution } from '../../index.ts';
import { formatNumber } from './phrases.ts';
import { table } from './table.ts';

type Line = [verb: string, quantity: number, sku: string, remark: string];

export function describePlan({ supply = [], short = [], planProblem }: Resolution): string[] {
  const lines = [
    ...supply.map(({ sku, warehouse, quantity }): Line => ['Take', quantity, sku, `from ${warehouse}`]),
    ...short.map(
      ({ sku, quantity, noReplacement }): Line =>
        noReplacement
          ? ['Short', quantity, sku, 'no replacement']
          : [planProblem ? 'Short' : 'Order', quantity, sku, ''],
    ),
  ];
  const picks = table(lines, [
    { cell: ([verb]) => verb },
    { cell: ([, quantity]) => formatNumber(quantity), align: 'right' },
    { cell: ([, , sku]) => sku },
    { cell: ([, , , remark]) => remark, maxWidth: 60 },
  ]);
  return planProblem ? [...picks, planProblem] : picks;
}
