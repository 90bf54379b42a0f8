/** What a rejected row says of its feed, as a URL's query: ASCII that no separator or encoding can damage. */
import { ReadingOptions } from '../../model/schemas/index.ts';
import { optionsIn } from '../../model/schemas/option-kinds.ts';
import { checked, fromTexts, toTexts } from '../../model/schemas/option-values.ts';
import { SIGNS, type Sign } from '../feed.ts';
import { normaliseOptions } from '../reading-options.ts';

export interface FeedLabel {
  source: string;
  options: ReadingOptions;
  shown: readonly Sign[];
}

/** Those that change what cells mean. */
export const CARRIED = optionsIn(ReadingOptions).filter(({ isLayout }) => !isLayout);

export function labelText({ source, options, shown }: FeedLabel): string {
  const query = new URLSearchParams({ source });
  for (const option of CARRIED) {
    for (const text of toTexts(option, options[option.name as keyof ReadingOptions])) query.append(option.name, text);
  }
  for (const sign of shown) query.append('shown', sign);
  return query.toString().replace(/%2F|%3A|%3D/g, decodeURIComponent);
}

/** `undefined` for a text that is not wholly understood. */
export function parseLabel(text: string): FeedLabel | undefined {
  const query = new URLSearchParams(text);
  try {
    const given = CARRIED.filter(({ name }) => query.has(name)).map((one) => [
      one.name,
      fromTexts(one, query.getAll(one.name)),
    ]);
    const options = normaliseOptions(checked(ReadingOptions, Object.fromEntries(given)));
    const shown = SIGNS.filter((sign) => query.getAll('shown').includes(sign));
    const label = { source: query.get('source')?.trim() ?? '', options, shown };
    // A key that is unknown or repeated would be missing from the label written again.
    return label.source !== '' && new URLSearchParams(labelText(label)).size === query.size ? label : undefined;
  } catch {
    return undefined;
  }
}
