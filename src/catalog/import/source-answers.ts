/** What an import says of sources with `kind`, `rank` and `sends`. It has the same effect as setting those sources first. */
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

type Answer = Standing & Pick<ImportOptions, 'sends'> & { name: string };
export type SourceAnswers = ReadonlyMap<Key, Answer>;

/** `own` is the source of the feed. */
export function sourceAnswersIn({ kind = [], rank, sends }: ImportOptions, own: string): SourceAnswers {
  const answers = new Map<Key, Answer>(rank === undefined && !sends ? [] : [[keyOf(own), { name: own, rank, sends }]]);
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

/** What has been said of a source is no open question. To say otherwise is to change the source. */
export async function requireOpenQuestions(view: JournalView, answers: SourceAnswers): Promise<void> {
  for (const [source, answer] of answers) {
    const [rank = 0, , kind] = view.ranks().get(source) ?? [];
    const record = await view.source(answer.name);
    const said = { kind, rank: rank !== 0 || record?.isRanked ? rank : undefined, sends: record?.sends ?? undefined };
    for (const option of ['kind', 'rank', 'sends'] as const) {
      const [held, given] = [said[option], answer[option]];
      if (held === undefined || given === undefined || given === held) continue;
      const fact =
        option === 'sends' ? `${answer.name} sends ${held} feeds` : `The ${option} of ${answer.name} is ${held}`;
      throw new PartlineError('FORBIDDEN', `${fact}, and only an admin may change it; leave out \`${option}\`.`, {
        option,
      });
    }
  }
}

export async function applyAnswers(services: Services, answers: SourceAnswers, { by, signal }: Signed): Promise<void> {
  for (const [source, { name, ...standing }] of answers) {
    const view = await services.journal.read();
    const held = view.ranks().get(source);
    const record = await view.source(name);
    const isNews =
      rankAfter(held, standing, 0) !== held ||
      (standing.rank !== undefined && !record?.isRanked) ||
      (standing.sends !== undefined && standing.sends !== record?.sends);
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
