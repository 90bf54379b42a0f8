import type { Details, Product } from '../../index.ts';
import { isOverruled } from '../../wording/answers.ts';
import { NUMBER_NAMES } from '../../wording/finding.ts';
import { formatPrice, formatStock, formatTime, listOf } from '../../wording/values.ts';
import { CORRECTION_COLUMNS } from './corrections.ts';
import { describeUpcoming, drawFamily } from './family.ts';
import { describeOffers, describeSupplierStock } from './offers.ts';
import { describeRelated } from './related-parts.ts';
import { describeAnswer } from './resolution.ts';
import { indent, table } from './table.ts';

export function describeDetails(details: Details): string[] {
  const { sku, product, droppedBy, family, corrections } = details;
  return [
    ...describeAnswer(details),
    ...section('Product', product === null ? [] : describeProduct(product, droppedBy)),
    ...section('Other numbers', describeNumbers(product?.numbers ?? [])),
    ...describeRelated(details).flatMap(({ title, lines }) => section(title, lines)),
    ...section('Offers', describeOffers(product?.offers ?? [])),
    ...section("Suppliers' stock of what replaces it", describeSupplierStock(details)),
    ...section('Corrections', table(corrections, CORRECTION_COLUMNS)),
    ...section('Family, oldest first', family.links.length === 0 ? [] : drawFamily(family, sku)),
    ...section('Still to come', family.upcoming.map(describeUpcoming)),
    ...section('Which feed said what', describeProvenance(details)),
  ];
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', title, ...indent(lines)];
}

function describeProduct(product: Product, droppedBy: string[]): string[] {
  const facts: [string, string | null][] = [
    ['id', String(product.id)],
    ['name', product.name],
    ['brand', product.brand],
    ['category', product.category],
    ['type', product.type],
    ['price', formatPrice(product)],
    ['status', product.archived ? `${product.status}, archived` : product.status],
    ['dropped by', listOf(droppedBy)],
    ['stock', formatStock(product.stock)],
    ...Object.entries(product.attributes),
  ];
  return table(
    facts.filter(([, value]) => value),
    [
      { cell: ([name]) => name, maxWidth: 30 },
      { cell: ([, value]) => value, maxWidth: 400 },
    ],
  );
}

function describeNumbers(numbers: Product['numbers']): string[] {
  return table(numbers, [{ cell: ({ kind }) => NUMBER_NAMES[kind] }, { cell: ({ number }) => number }]);
}

function describeProvenance(details: Details): string[] {
  return table(details.provenance, [
    { title: 'Field', cell: (said) => said.field, maxWidth: 40 },
    { title: 'Value', cell: (said) => said.value ?? '(none)', maxWidth: 50 },
    { title: 'Source', cell: (said) => said.source, maxWidth: 30 },
    { title: 'Feed', cell: (said) => String(said.feed), align: 'right' },
    { title: 'As of', cell: (said) => formatTime(said.asOf) },
    { title: 'Note', cell: (said) => (isOverruled(said, details) ? 'overruled' : null) },
  ]);
}
