/** What an import says of sources with `kind` and `rank`. It has the same effect as setting those sources first. */
import { invalidOption, PartlineError } from '../../model/errors.ts';
import type { Rank } from '../../model/items/facts.ts';
import { type Key, keyOf } from '../../model/keys.ts';
import type { ImportOptions, Signed } from '../../model/schemas/index.ts';
import { SOURCE_KINDS } from '../../model/schemas/products.ts';
import { checkName } from '../../model/text.ts';
import type { JournalView } from '../journal/journal-view.ts';
import { rankAfter, type Standing } from '../journal/source-changes.ts';
import type { Services } from '../services.ts';
import { changeSource, lastOpenChange } from '../sources/change-source.ts';

export type SourceAnswers = ReadonlyMap<Key, Standing & { name: string }>;

/** `own` is the source of the feed. */
export function sourceAnswersIn({ kind = [], rank }: ImportOptions, own: string): SourceAnswers {
  const answers = new Map<Key, Standing & { name: string }>(
    rank === undefined ? [] : [[keyOf(own), { name: own, rank }]],
  );
  for (const given of [kind].flat()) {
    const at = given.lastIndexOf('=');
    const name = at < 0 ? own : checkName('source', given.slice(0, at));
    const word = given.slice(at + 1).trim();
    const said = SOURCE_KINDS.find((one) => one === word.toLowerCase());
    const earlier = answers.get(keyOf(name));
    if (!said)
      throw invalidOption('kind', `\`kind\` is own or supplier, or OTHER=own or OTHER=supplier; not "${given}".`);
    if (earlier?.kind && earlier.kind !== said)
      throw invalidOption('kind', `\`kind\` calls ${name} both own and a supplier.`);
    answers.set(keyOf(name), { ...earlier, name, kind: said });
  }
  return answers;
}

/** A kind or a rank that has been given is no open question. To give another is to change the source. */
export async function requireOpenQuestions(view: JournalView, answers: SourceAnswers): Promise<void> {
  for (const [source, { name, kind, rank }] of answers) {
    const [heldRank = 0, , heldKind] = view.ranks().get(source) ?? [];
    const isRanked = heldRank !== 0 || (await view.source(name))?.isRanked;
    const changesKind = kind && heldKind && kind !== heldKind;
    if (!changesKind && !(isRanked && rank !== undefined && rank !== heldRank)) continue;
    const [option, held] = changesKind ? ['kind', heldKind] : ['rank', heldRank];
    const message = `The ${option} of ${name} is ${held}, and only an admin may change it; leave out \`${option}\`.`;
    throw new PartlineError('FORBIDDEN', message, { option });
  }
}

export async function applyAnswers(services: Services, answers: SourceAnswers, { by, signal }: Signed): Promise<void> {
  for (const [source, { name, ...standing }] of answers) {
    const view = await services.journal.read();
    const held = view.ranks().get(source);
    const isNews =
      rankAfter(held, standing, 0) !== held || (standing.rank !== undefined && !(await view.source(name))?.isRanked);
    // An earlier attempt may have died after it had registered the change.
    const isUnfinished = (await lastOpenChange(view, name)) !== undefined;
    if (isNews || isUnfinished) await changeSource(services, name, { ...standing, by, signal });
  }
}

/** For a dry run, which changes no source: the ranks and kinds as the answers would leave them. */
export function ranksAfter(view: JournalView, answers: SourceAnswers): Map<Key, Rank> {
  const ranks = view.ranks();
  for (const [source, standing] of answers) {
    const rank = rankAfter(ranks.get(source), standing, Number.MAX_SAFE_INTEGER);
    if (rank) ranks.set(source, rank);
  }
  return ranks;
}
