import type { JSX } from 'preact';
import type { Change, Objection } from '../api.ts';
import { withFieldNames } from '../option-names.ts';

/** Why the guard holds a feed. */
export function Objections({ reasons }: { reasons: Objection[] }): JSX.Element {
  return (
    <div>
      {reasons.map(({ kind, message, examples, question, option }) => (
        <p key={message}>
          It would {message}
          {examples.length > 0 && `, such as ${examples.map(kind === 'drop' ? ({ sku }) => sku : describe).join(', ')}`}
          . {question && withFieldNames(question, { option })}
        </p>
      ))}
    </div>
  );
}

function describe({ sku, from, to }: Change): string {
  return `${sku} (${from ?? '(none)'} → ${to ?? '(none)'})`;
}
