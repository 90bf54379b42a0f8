/** What a source remembers of files like those in hand. Given options win over saved ones, and those over pinned ones. */
import type { ReadingOptions } from '../../model/schemas/index.ts';
import { overlaid } from '../overlaid.ts';
import { normaliseOptions } from '../reading-options.ts';
import { findLayout, type Layouts, type Match, type Probe } from './find-layout.ts';
import { keepingMeanings } from './keep-meanings.ts';

export interface KnownLayouts {
  saved?: Layouts | undefined;
  pins?: Layouts | undefined;
}

export interface Remembered {
  saved?: Match | undefined;
  pin?: Match | undefined;
  /** The source has saved options, whether or not they are for these files. */
  hasSaved: boolean;
  /** The given options over the saved ones; and all that over the pinned ones. */
  stated: ReadingOptions;
  options: ReadingOptions;
}

export async function remembered(known: KnownLayouts, given: ReadingOptions, open: Probe): Promise<Remembered> {
  const beneath =
    (upper: ReadingOptions): Probe =>
    (options) =>
      open(overlaid(options, upper));
  const savedLayouts = [];
  for await (const layout of known.saved ?? []) savedLayouts.push(layout);
  const saved = await findLayout(savedLayouts, given, beneath(given), { isPin: false });
  const stated = normaliseOptions(overlaid(saved?.options ?? {}, given));
  const pin = await findLayout(known.pins ?? [], stated, beneath(stated), { isPin: true });
  const pinned = pin ? await keepingMeanings(pin, beneath(stated)) : {};
  return { saved, pin, hasSaved: savedLayouts.length > 0, stated, options: normaliseOptions(overlaid(pinned, stated)) };
}
