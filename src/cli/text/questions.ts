import type { Question } from '../../index.ts';
import { asFlags } from '../flags.ts';

/** For a reader who answers by running the command again. */
export function describeQuestions(questions: readonly Question[]): string[] {
  if (questions.length === 0) return [];
  return [
    ...describeChoices(questions),
    'To answer, give the file again with the flags of one choice from each question.',
  ];
}

export function describeChoices(questions: readonly Question[]): string[] {
  return questions.flatMap((question) => [
    question.text,
    ...question.choices.flatMap((choice, at) => [numbered(choice, at), `       ${asFlags(choice.options)}`]),
  ]);
}

export function numbered({ text }: Question['choices'][number], at: number): string {
  return `${String(at + 1).padStart(3)}. ${text}`;
}
