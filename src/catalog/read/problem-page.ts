/** Problems are found in key order, and a page has the gravest first. */
import { PROBLEM_KINDS, type Problem, type ProblemPage, type ProblemPageOptions } from '../../model/schemas/index.ts';

const DEFAULT_PAGE = 100;

/** Up to this offset, all that may come before the page is kept in memory. Beyond it, the problems are read twice. */
const MOST_KEPT = 2000;

type Counts = ProblemPage['counts'];

export async function problemPage(
  read: () => AsyncIterable<Problem>,
  { kind: asked, offset = 0, limit = DEFAULT_PAGE }: ProblemPageOptions,
): Promise<ProblemPage> {
  if (asked) return gather(read(), { [asked]: offset }, 0, limit);
  if (offset <= MOST_KEPT)
    return gather(read(), Object.fromEntries(PROBLEM_KINDS.map((kind) => [kind, 0])), offset, limit);

  const { counts } = await gather(read(), {}, 0, 0);
  const skipped: Counts = {};
  let left = offset;
  for (const kind of PROBLEM_KINDS) {
    skipped[kind] = left;
    left = Math.max(0, left - (counts[kind] ?? 0));
  }
  return gather(read(), skipped, 0, limit);
}

/** Gives a page of the kinds that `skipped` names, without the first so many of each. */
async function gather(
  problems: AsyncIterable<Problem>,
  skipped: Counts,
  offset: number,
  limit: number,
): Promise<ProblemPage> {
  const found = new Map(PROBLEM_KINDS.map((kind) => [kind, { count: 0, kept: [] as Problem[] }]));
  for await (const problem of problems) {
    const ofKind = found.get(problem.kind) as { count: number; kept: Problem[] };
    const place = ofKind.count++ - (skipped[problem.kind] ?? Number.POSITIVE_INFINITY);
    if (place >= 0 && place < offset + limit) ofKind.kept.push(problem);
  }
  return {
    problems: [...found.values()].flatMap(({ kept }) => kept).slice(offset, offset + limit),
    counts: Object.fromEntries([...found].flatMap(([kind, { count }]) => (count > 0 ? [[kind, count]] : []))),
  };
}
