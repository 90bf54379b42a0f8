import type { JSX } from 'preact';
import type { Question } from '../../api.ts';
import { countOf } from '../../format.ts';
import type { Picks } from './choices.ts';

interface Props {
  questions: Question[];
  picks: Picks;
  onPicks(picks: Picks): void;
  onAnswer(): void;
  isStale: boolean;
}

export function Questions({ questions, picks, onPicks, onAnswer, isStale }: Props): JSX.Element {
  return (
    <section class="card stack questions" aria-label="Questions" aria-busy={isStale}>
      <div>
        <h2>{countOf(questions.length, 'question')}</h2>
        <p class="quiet">Nothing is imported without an answer. The likeliest is selected.</p>
      </div>
      {questions.map((question, number) => (
        <fieldset key={number}>
          <legend>{question.text}</legend>
          {question.choices.map(({ text }, at) => (
            <label key={at} class="tick">
              <input
                type="radio"
                name={`question-${number}`}
                checked={at === (picks.get(question.text) ?? 0)}
                onChange={() => onPicks(new Map(picks).set(question.text, at))}
              />
              {text}
            </label>
          ))}
        </fieldset>
      ))}
      <div class="row">
        <button type="button" disabled={isStale} onClick={onAnswer}>
          Try these answers
        </button>
      </div>
    </section>
  );
}
