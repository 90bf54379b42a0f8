import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Question } from '../../api.ts';
import { countOf } from '../../format.ts';
import type { Answer } from './choices.ts';

interface Props {
  open: Question[];
  answers: Answer[];
  /** Otherwise all choices are as likely, and none is selected. */
  hasProposals: boolean;
  onAnswer(answer: Answer): void;
}

/** A question stays in its place once it is answered, so that the answer can be changed. */
export function Questions({ open, answers, hasProposals, onAnswer }: Props): JSX.Element | null {
  const order = useRef(new Set<string>()).current;
  const proposed = open.map((question) => ({ question, at: hasProposals ? 0 : -1 }));
  const byText = new Map([...proposed, ...answers].map((one) => [one.question.text, one]));
  for (const text of byText.keys()) order.add(text);
  const shown = [...order]
    .flatMap((text) => byText.get(text) ?? [])
    .filter(({ question }) => question.choices.length > 1);
  if (shown.length === 0) return null;
  return (
    <section class="card stack questions" aria-label="Questions">
      <div>
        <h2>{countOf(shown.length, 'question')}</h2>
        <p class="quiet">
          {hasProposals && 'The likeliest answer is selected at first. '}Importing remembers the answers for this
          source's next files.
        </p>
      </div>
      {shown.map(({ question, at: selected }, number) => (
        <fieldset key={question.text}>
          <legend>{question.text}</legend>
          {question.choices.map(({ text }, at) => (
            <label key={at} class="tick">
              <input
                type="radio"
                name={`question-${number}`}
                checked={at === selected}
                onChange={() => onAnswer({ question, at })}
              />
              {text}
            </label>
          ))}
        </fieldset>
      ))}
    </section>
  );
}
