import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call, type Source, type SourceReport } from '../api.ts';
import { Field } from '../components/field.tsx';
import { Select } from '../components/select.tsx';
import { Failure } from '../components/states.tsx';
import { countOf, KIND_NAMES } from '../format.ts';
import { FIELD_LABELS, SENDS_NAMES } from '../option-names.ts';
import { useAction } from '../requests.ts';

const UNITS: Record<string, string> = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week', y: 'year' };
const OFFERED_UNITS = ['h', 'd', 'w'];

/** "36 hours" for `36h`. */
export function describeSpan(span: string): string {
  return countOf(Number.parseInt(span, 10), UNITS[span.slice(-1)] ?? '');
}

type Name = 'kind' | 'sends' | 'rank' | 'expectEvery' | 'unit';

export function Settings({ source, path, onChange }: { source: Source; path: string; onChange(): void }): JSX.Element {
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  const [outcome, setOutcome] = useState('');
  const heldUnit = source.expectEvery?.slice(-1) ?? 'd';
  const shown = {
    kind: source.kind ?? '',
    sends: source.sends ?? '',
    rank: `${source.rank}`,
    expectEvery: source.expectEvery?.slice(0, -1) ?? '',
    unit: heldUnit,
    ...typed,
  };
  const saving = useAction(async () => {
    setOutcome('');
    const span = shown.expectEvery === '' ? 'never' : Number(shown.expectEvery) + shown.unit;
    const body = {
      kind: typed.kind || undefined,
      sends: typed.sends || undefined,
      rank: typed.rank === undefined ? undefined : Number(typed.rank),
      expectEvery: (typed.expectEvery ?? typed.unit) === undefined ? undefined : span,
    };
    const { updated } = await call<SourceReport>('PUT', path, { body });
    setOutcome(updated === 0 ? 'Saved.' : `Saved. That changed ${countOf(updated, 'product')}.`);
    onChange();
  });
  function set(name: Name, value: string): void {
    setTyped({ ...typed, [name]: value });
    setOutcome('');
  }
  const select = (name: 'kind' | 'sends', names: Record<string, string>): JSX.Element => (
    <Select
      label={FIELD_LABELS[name] ?? name}
      value={shown[name]}
      choices={Object.entries(source[name] ? names : { '': 'not said', ...names })}
      onValue={(value) => set(name, value)}
    />
  );
  const whole = (
    name: 'rank' | 'expectEvery',
    range: { min: number; max: number; placeholder?: string },
  ): JSX.Element => (
    <Field label={FIELD_LABELS[name] ?? name} error={saving.option === name ? saving.error : undefined}>
      {(wiring) => (
        <input
          {...wiring}
          {...range}
          type="number"
          value={shown[name]}
          onInput={({ currentTarget }) => set(name, currentTarget.value)}
        />
      )}
    </Field>
  );
  function submit(event: Event): void {
    event.preventDefault();
    void saving.run();
  }
  return (
    <form class="source-settings" onSubmit={submit}>
      {select('sends', SENDS_NAMES)}
      {select('kind', KIND_NAMES)}
      {whole('rank', { min: -1000, max: 1000 })}
      {whole('expectEvery', { min: 1, max: 999_999, placeholder: 'never' })}
      <Select
        label="Unit"
        value={shown.unit}
        choices={[...new Set([...OFFERED_UNITS, heldUnit])].map((unit) => [unit, `${UNITS[unit]}s`])}
        onValue={(unit) => set('unit', unit)}
      />
      <div class="row">
        <button type="submit" disabled={saving.isRunning}>
          Save
        </button>
        <p role="status" class="quiet">
          {saving.isRunning ? 'Saving…' : outcome}
        </p>
        {saving.error !== undefined && !saving.option && <Failure message={saving.error} />}
      </div>
    </form>
  );
}
