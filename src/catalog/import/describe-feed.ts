import { DEFAULT_SOURCE, type Feed } from '../../feeds/feed.ts';
import { invalidOption, PartlineError } from '../../model/errors.ts';
import type { ImportOptions, Preview } from '../../model/schemas/index.ts';
import { checkName } from '../../model/text.ts';
import { timeOf } from '../../model/time.ts';
import { isFarAhead } from '../journal/clock.ts';
import type { FeedDescription } from '../journal/register.ts';
import type { Scratch } from '../runs/scratch.ts';
import type { Shard } from '../tasks/shard.ts';

/** What an import has in hand before it reads any row. */
export interface OpenedFeed {
  feed: Feed;
  shard: Shard;
  scratch: Scratch;
  options: ImportOptions;
}

export async function previewOf({ options, savedOptions, header, isRejects, samples }: Feed): Promise<Preview> {
  const { source, full } = header;
  return {
    options,
    usesSaved: savedOptions === 'used',
    isRejects,
    source,
    full: isRejects ? false : full,
    ...(await samples()),
  };
}

/** The feed's source, time and kind: what the caller says, else what the files say. */
export function describeFeed(feed: Feed, options: ImportOptions): FeedDescription {
  const { header, digest, bareDigest, contentDigest, fileDigests, files, isRejects } = feed;
  if (options.full && header.full === false) {
    throw invalidOption(
      'full',
      'The file is an update, which lists only what changed; leave out `full`, or all else is dropped.',
    );
  }
  if (header.sourceDoubt && !options.source?.trim()) {
    throw new PartlineError('FEED_AMBIGUOUS', `${header.sourceDoubt}; or give \`source\`.`, { option: 'source' });
  }
  if (header.timeDoubt && options.asOf === undefined) {
    throw new PartlineError('FEED_AMBIGUOUS', `${header.timeDoubt}; or give \`asOf\`.`, { option: 'asOf' });
  }
  const source = options.source?.trim() || header.source;
  // A rejects file is never a full feed, even if it is imported with the profile of one.
  const full = !isRejects && (header.full ?? options.full ?? options.sends === 'full');
  if (full && !source) {
    throw invalidOption(
      'source',
      'A full feed drops the products that it does not list, so it must say whose they are: give `source`.',
    );
  }
  if (options.save && isRejects) {
    throw invalidOption(
      'save',
      'Rejected rows bring their own options; give `save` with the file that they came from.',
    );
  }
  const time = options.asOf === undefined ? (header.time ?? null) : timeOf(options.asOf, 'asOf');
  if (time !== null && isFarAhead(time)) {
    const when = new Date(time).toISOString();
    throw invalidOption(
      'asOf',
      `The feed's time, ${when}, is more than a day ahead and would overrule every feed until then; give \`asOf\`.`,
    );
  }
  const counter = header.counter ?? null;
  return {
    source: checkName('source', source ?? DEFAULT_SOURCE),
    by: options.by,
    time,
    full,
    counter,
    ...{ digest, bareDigest, contentDigest, fileDigests },
    isRejects: isRejects || undefined,
    isBare: !feed.hasAnswers && !options.ignoreSaved,
    asks: feed.questions.length > 0,
    files: files.map(({ file }) => file),
    layout: feed.layout,
    save: options.save === true,
    force: options.force === true,
  };
}
