import type { JSX } from 'preact';

export type Fact = [name: string, value: JSX.Element | string | null | false];

/** Without the blank ones. */
export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl class="desk-facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value], at) => (
          <div key={at}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
