import type { JSX } from 'preact';
import type { Objection } from '../api.ts';
import { withFieldNames } from '../option-names.ts';

/** Why the guard holds a feed. */
export function Objections({ reasons }: { reasons: Objection[] }): JSX.Element {
  return (
    <div>
      {reasons.map(({ message, examples, question, option }) => (
        <p key={message}>
          It would {message}
          {examples.length > 0 && `, such as ${examples.map(({ sku }) => sku).join(', ')}`}.{' '}
          {question && withFieldNames(question, { option })}
        </p>
      ))}
    </div>
  );
}
