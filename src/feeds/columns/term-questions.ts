/** Columns and headers that may change what a price, a count or a status means, and that Partline does not apply. */
import type { Question } from '../../model/schemas/index.ts';
import { quote } from '../cells/cell.ts';
import { type Choice, examplesOf } from '../questions.ts';
import type { Role } from './header-names.ts';
import type { Column } from './profile.ts';
import type { Proposal } from './proposal.ts';
import { testOf } from './scores.ts';

/** A pattern for a column, as in weights.ts; the field that it bears on; and what it may be. */
const TERMS = (
  [
    ['discount !price|cost|net !are:zero !are:flags !beside:netPrice', 'price', 'a discount'],
    ['moq are:multiples', 'price', 'a least order'],
    ['minimum order are:multiples', 'price', 'a least order'],
    // Beside stock, it is the level at which to reorder.
    ['minimum quantity are:multiples !beside:quantity', 'price', 'a least order'],
    ['valid|from are:dates !available', 'price', 'the days on which a price holds'],
    ['available from|date|are:dates !are:counts', 'quantity', 'the day on which the stock comes'],
  ] as const
).map(([pattern, role, meaning]) => ({ holds: testOf(pattern), role, meaning }));
const isEndDate = testOf('asksIfEnded are:dates');
const MOST_NAMED = 6;

export function questionsOnTerms(proposal: Proposal): Question[] {
  const { claims, open, neighbours, options } = proposal;
  const read = new Set(claims.map(({ column }) => column));
  const unread = open.filter((column) => !read.has(column) && !column.has('empty'));
  const trialOf = (column: Column, role: Role) => ({ column, role, options, isBeside: neighbours.isBeside });
  const has = (role: Role): boolean => claims.some((claim) => claim.role === role);
  const terms = unread.flatMap((column) => {
    const term = TERMS.find(({ role, holds }) => has(role) && holds(trialOf(column, role)));
    return term ? { ...term, column } : [];
  });
  const price = claims.find((claim) => claim.role === 'price' && !claim.from && open.includes(claim.column))?.column;
  const gross =
    price?.kinds.has('gross') && !proposal.doubts().some(({ role }) => role === 'price') ? price : undefined;
  const findings = [
    ...(gross ? [`${quote(gross.name)} includes tax`] : []),
    ...terms.slice(0, MOST_NAMED).map(({ column, meaning }) => `${described(column)} may be ${meaning}`),
  ];
  const kept = terms.length > 0 ? { attributes: terms.map(({ column }) => column.name) } : {};
  const without = (role: Role, text: string): Choice[] =>
    terms.some((term) => term.role === role) || (role === 'price' && gross)
      ? [{ text, options: { ...kept, map: { [role]: '' } } }]
      : [];
  const choices = [
    { text: 'Read prices and stock as they stand', options: { ...kept, ...(gross && { map: { price: gross.name } }) } },
    ...without('price', 'Read no prices'),
    ...without('quantity', 'Read no stock'),
  ];
  const ended =
    has('status') || proposal.isClosed('status')
      ? undefined
      : unread.find((column) => isEndDate(trialOf(column, 'status')));
  const text = `${findings.join(', and ')}. Partline does not apply such terms. What should it read?`;
  return [
    ...(findings.length > 0 ? [{ about: 'terms', text, choices } as const] : []),
    ...(ended ? [onEndDate(ended)] : []),
  ];
}

function onEndDate(column: Column): Question {
  return {
    about: 'terms',
    text: `Is a part discontinued from the day in ${described(column)}?`,
    choices: [
      { text: "Yes, where that day has come by the feed's date", options: { map: { status: column.name } } },
      { text: 'No; keep it as an attribute', options: { attributes: [column.name] } },
    ],
  };
}

function described({ name, cells }: Column): string {
  return `${quote(name)} (${examplesOf(cells)})`;
}
