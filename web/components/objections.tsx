import type { JSX } from 'preact';
import type { Change, Objection, Question } from '../api.ts';
import { formatValue, isAboutSources } from '../format.ts';
import { withFieldNames } from '../option-names.ts';

/** Why a feed is held. */
export function Objections({ reasons, questions = [] }: { reasons: Objection[]; questions?: Question[] }): JSX.Element {
  return (
    <div>
      {reasons.map(({ kind, message, examples, question, option }) => (
        <p key={message}>
          It would {message}
          {examples.length > 0 && `, such as ${examples.map(kind === 'drop' ? ({ sku }) => sku : describe).join(', ')}`}
          . {question && withFieldNames(question, { option })}
        </p>
      ))}
      {questions.map((question) => (
        <p key={question.text}>
          {question.text}{' '}
          {isAboutSources(question) ? (
            <>
              Finishing it leaves this open, so first answer it under <a href="/sources">Sources</a>.
            </>
          ) : (
            <>
              Finishing it answers: <strong>{question.choices[0]?.text}</strong>
            </>
          )}
        </p>
      ))}
      {!questions.every(isAboutSources) && <p>For other answers, import the file again.</p>}
    </div>
  );
}

function describe({ sku, field, from, to }: Change): string {
  return `${sku} (${formatValue(field, from)} → ${formatValue(field, to)})`;
}
