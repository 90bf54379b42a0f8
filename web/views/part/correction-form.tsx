import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type CorrectionReport, call, type Details } from '../../api.ts';
import { Field } from '../../components/field.tsx';
import { type Choice, Select } from '../../components/select.tsx';
import { Failure } from '../../components/states.tsx';
import { formatPrice, listOf } from '../../format.ts';
import { type Parameters, refine } from '../../location.ts';
import { DECIMAL_MARKS } from '../../option-names.ts';
import { useAction } from '../../requests.ts';

export const CORRECTABLE: Record<string, string> = {
  successor: 'Replaced by',
  price: 'Price',
  status: 'Status',
  brand: 'Brand',
};

const STATUSES: Choice[] = [
  ['active', 'Active'],
  ['discontinued', 'Discontinued'],
];

/** The messages of these name the option, where the page has a field. */
const OWN_WORDS: Record<string, string> = {
  why: 'Say why, in up to 500 characters. It is kept with the correction.',
  decimal: 'This price can be read in two ways. Which is its decimal mark?',
};

export function closeCorrection(): void {
  refine({ correct: null, value: null, link: null }, { replace: true });
}

interface FormProps {
  details: Details;
  /** `correct` names the field. `value` and `link` may propose what to set. */
  parameters: Parameters;
  onCorrected(report: CorrectionReport): void;
}

export function CorrectionForm({ details, parameters, onCorrected }: FormProps): JSX.Element {
  const { sku, product, collision } = details;
  // A number that only links name has nothing else to correct.
  const fields = Object.entries(CORRECTABLE).slice(0, product ? undefined : 1);
  const [field, label] = fields.find(([name]) => name === parameters.correct) ?? (fields[0] as Choice);
  const [typed, setTyped] = useState<Parameters>({
    [field]: parameters.value,
    twoWay: parameters.link === 'two-way' ? 'yes' : '',
  });
  const type = (name: string, text: string): void => setTyped((held) => ({ ...held, [name]: text }));
  const value = typed[field] ?? '';
  const [triedField, setTriedField] = useState<string>();
  const saving = useAction(async () => {
    setTriedField(field);
    const set = { [field]: value, ...(field === 'successor' && typed.twoWay && { link_two_way: 'yes' }) };
    const body = { sku, set, why: typed.why, decimal: typed.decimal || undefined };
    onCorrected(await call<CorrectionReport>('POST', '/api/corrections', { body }));
  });
  const { error, option }: { error?: string; option?: string } = triedField === field ? saving : {};
  const errorOf = (name: string): string | undefined => (option === name ? (OWN_WORDS[name] ?? error) : undefined);

  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>('.value :is(input, select)')?.focus(), []);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [error]);

  const brands = collision?.flatMap(({ sku: of, brand, name, source }): Choice[] =>
    of === sku && brand ? [[brand, `${[brand, name].join(' ').trim()}, from ${source}`]] : [],
  );
  const choices = field === 'status' ? STATUSES : field === 'brand' && brands?.length ? brands : undefined;
  return (
    <form
      ref={form}
      class="card stack"
      aria-label="Correction"
      onSubmit={(event) => {
        event.preventDefault();
        saving.run();
      }}
    >
      <div>
        <h2>
          Correct <span class="sku">{sku}</span>
        </h2>
        <p class="quiet">A correction outranks every source, and outlasts their feeds, until it is released.</p>
      </div>
      <div class="fields aligned correction">
        <Select
          label="What"
          value={field}
          choices={fields}
          onValue={(name) => refine({ correct: name, value: null }, { replace: true })}
        />
        <div class="stack value">
          {choices ? (
            <Select
              label={label}
              value={value}
              choices={choices}
              error={errorOf('set') && 'Choose one from the list.'}
              onValue={(chosen) => type(field, chosen)}
            />
          ) : (
            <Field label={label} hint={hintFor(field, details)} error={errorOf('set')}>
              {(wiring) => (
                <input
                  {...wiring}
                  autocomplete="off"
                  value={value}
                  onInput={(event) => type(field, event.currentTarget.value)}
                />
              )}
            </Field>
          )}
          {field === 'successor' && (
            <label class="tick">
              <input
                type="checkbox"
                checked={Boolean(typed.twoWay)}
                onChange={(event) => type('twoWay', event.currentTarget.checked ? 'yes' : '')}
              />
              Two-way: either part can fill an order for the other
            </label>
          )}
          {field === 'price' && (option === 'decimal' || typed.decimal) && (
            <Select
              label="Decimal mark"
              value={typed.decimal}
              choices={DECIMAL_MARKS}
              error={errorOf('decimal')}
              onValue={(mark) => type('decimal', mark)}
            />
          )}
        </div>
        <Field label="Reason" error={errorOf('why')}>
          {(wiring) => (
            <input {...wiring} value={typed.why ?? ''} onInput={(event) => type('why', event.currentTarget.value)} />
          )}
        </Field>
      </div>
      {error && !['set', 'why', 'decimal'].includes(option ?? '') && <Failure message={error} />}
      <div class="row">
        <button type="submit" class="primary" disabled={saving.isRunning}>
          Save the correction
        </button>
        <button type="button" onClick={closeCorrection}>
          Cancel
        </button>
      </div>
    </form>
  );
}

function hintFor(field: string, { sku, product, family }: Details): string {
  if (field === 'price') return `Now: ${(product && formatPrice(product)) ?? 'none'}.`;
  if (field === 'brand') return `Now: ${product?.brand ?? 'none'}.`;
  const successors = family.links.filter(({ old }) => old === sku).map((link) => link.new);
  return `Now: ${listOf(successors) || 'none'}. Write one number, “B or C”, “B and C” for a kit, or “(none)”.`;
}
