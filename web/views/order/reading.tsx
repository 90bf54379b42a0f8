/** How the list was read, and the fields that change it. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ResolvedOrder } from '../../api.ts';
import { type Choice, Select } from '../../components/select.tsx';
import { describeReading } from '../../format.ts';
import { DECIMAL_MARKS } from '../../option-names.ts';
import type { Draft } from './draft.ts';

const NONE = 'none';
const SAMPLES = 3;

const WRITTEN: Choice[] = [
  ['', 'As each is written'],
  ['sku,quantity', 'Number, then quantity'],
  ['quantity,sku', 'Quantity, then number'],
  ['other,sku', 'Position, then number'],
  ['sku', 'The whole line is the number'],
];

/** Of a message that goes on to name options, only the question. */
export function questionIn(message: string): string | undefined {
  return /^(?:order(?::\d+)?: )?(.*\?)/s.exec(message)?.[1];
}

interface ReadingProps {
  order: ResolvedOrder;
  /** Why the list cannot be read yet. Only the order's cells then count. */
  question: string | undefined;
  draft: Draft;
  onDraft(draft: Draft): void;
}

export function Reading({ order, question, draft, onDraft }: ReadingProps): JSX.Element {
  const isTable = order.reading.sku !== null && order.lines.some(({ cells }) => cells.length > 1);
  const asksDecimal = order.lines.some(({ option }) => option === 'decimal');
  const onColumns = (columns: string): void => onDraft({ ...draft, columns });
  return (
    <section class="stack" aria-label="Reading">
      {isTable ? (
        <Columns key={question} order={order} question={question} chosen={draft.columns} onColumns={onColumns} />
      ) : (
        <Select label="Read the lines" value={draft.columns} choices={WRITTEN} error={question} onValue={onColumns} />
      )}
      {(asksDecimal || draft.decimal) && (
        <Select
          label="Decimal mark"
          value={draft.decimal}
          choices={DECIMAL_MARKS}
          error={asksDecimal ? 'A quantity can be read in two ways. Which is the decimal mark?' : undefined}
          onValue={(decimal) => onDraft({ ...draft, decimal })}
        />
      )}
      {!question && <p class="quiet">{describeReading(order.reading)}</p>}
    </section>
  );
}

interface ColumnsProps extends Pick<ReadingProps, 'order' | 'question'> {
  chosen: string | undefined;
  onColumns(columns: string): void;
}

/** Each the position of a column, from 0. */
type Roles = Record<'sku' | 'quantity', string>;

function Columns({ order, question, chosen, onColumns }: ColumnsProps): JSX.Element {
  // A question takes both answers before the list is read again.
  const [answered, setAnswered] = useState<Roles>({ sku: '', quantity: '' });
  const roles = question ? answered : rolesIn(chosen, order);
  const choices = columnsOf(order);

  function choose(role: keyof Roles, column: string): void {
    const other = role === 'sku' ? 'quantity' : 'sku';
    const next = { ...roles, [role]: column };
    if (next[other] === column) next[other] = roles[role] === NONE ? String(Number(column === '0')) : roles[role];
    setAnswered(next);
    const names = choices.map(([at]) => (at === next.sku ? 'sku' : at === next.quantity ? 'quantity' : 'other'));
    if (next.sku && next.quantity) onColumns(names.join());
  }

  const isOfQuantity = question?.startsWith('Is the quantity');
  const errorOf = (role: keyof Roles): string | undefined => {
    if (!question || roles[role]) return undefined;
    if (isOfQuantity === (role === 'quantity')) return question;
    return roles.sku || roles.quantity ? 'Choose this column too.' : undefined;
  };
  return (
    <>
      <Select
        label="Number column"
        value={roles.sku}
        choices={choices}
        error={errorOf('sku')}
        onValue={(at) => choose('sku', at)}
      />
      <Select
        label="Quantity column"
        value={roles.quantity}
        choices={[...choices, [NONE, 'None']]}
        error={errorOf('quantity')}
        onValue={(at) => choose('quantity', at)}
      />
    </>
  );
}

function rolesIn(chosen: string | undefined, { reading }: ResolvedOrder): Roles {
  const columnOf = (role: keyof Roles): string => {
    const at = chosen ? chosen.split(',').indexOf(role) : (reading[role]?.column ?? 0) - 1;
    return at < 0 ? NONE : String(at);
  };
  return { sku: columnOf('sku'), quantity: columnOf('quantity') };
}

/** Each by its header and its first values. */
function columnsOf({ lines, headers, reading }: ResolvedOrder): Choice[] {
  const rows = lines.slice(0, 200).map(({ cells }) => cells);
  return Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, at) => {
    const name = (reading.headerLine !== null && headers[at]) || `Column ${at + 1}`;
    const samples = rows.flatMap((cells) => cells[at]?.trim() || []).slice(0, SAMPLES);
    return [String(at), samples.length > 0 ? `${name}: ${samples.join(', ')}` : name];
  });
}
