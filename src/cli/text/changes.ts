import type { Change, FieldChange, SampleChange } from '../../index.ts';
import { nameOfChange } from '../../wording/outcomes.ts';
import { type Column, indent, table } from './table.ts';

const NONE = '(none)';

export const SKU_COLUMN: Column<{ sku: string }> = { title: 'SKU', cell: ({ sku }) => sku };

export const CHANGE_COLUMNS: Column<FieldChange>[] = [
  { title: 'Field', cell: ({ field }) => field, maxWidth: 40 },
  { title: 'From', cell: ({ from }) => from ?? NONE, maxWidth: 50 },
  { title: 'To', cell: ({ to }) => to ?? NONE, maxWidth: 50 },
];

export function describeSamples(changes: SampleChange[]): string[] {
  const describe = ({ kind, fields }: SampleChange): string =>
    fields.map((one) => (kind === 'created' ? `${one.field} ${one.to ?? NONE}` : describeChange(one))).join('; ');
  const lines = table(changes, [
    { cell: ({ kind }) => nameOfChange(kind) },
    { cell: ({ sku }) => sku },
    { cell: describe, maxWidth: 100 },
  ]);
  return changes.length === 0 ? [] : ['Some of the changes:', ...indent(lines)];
}

export function describeExamples(examples: Change[]): string[] {
  return table(examples, [{ cell: ({ sku }) => sku }, { cell: describeChange, maxWidth: 100 }]);
}

function describeChange({ field, from, to }: FieldChange): string {
  return `${field} ${from ?? NONE} → ${to ?? NONE}`;
}
