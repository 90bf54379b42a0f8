/** What a rejected row says of its feed, as a URL's query: ASCII that no separator or encoding can damage. */
import { type ReadingOptions, SIGNS, type Sign } from '../feed.ts';
import { normaliseOptions } from '../reading-options.ts';

export interface FeedLabel {
  source: string;
  /** Those that change what cells mean. How a file is laid out changes whenever it is saved. */
  options: ReadingOptions;
  shown: readonly Sign[];
}

const SINGLE = ['prefix', 'decimal', 'dateOrder', 'chainOrder'] as const;
const BY_FIELD = ['map', 'extract'] as const;
const LISTS = ['ignore', 'attributes'] as const;

export function labelText({ source, options, shown }: FeedLabel): string {
  const query = new URLSearchParams({ source });
  for (const name of SINGLE) if (options[name] !== undefined) query.append(name, options[name]);
  for (const name of BY_FIELD) {
    for (const [field, value] of Object.entries(options[name] ?? {})) query.append(`${name}.${field}`, value);
  }
  for (const name of LISTS) for (const column of options[name] ?? []) query.append(name, column);
  for (const sign of shown) query.append('shown', sign);
  return query.toString().replace(/%2F|%3A/g, decodeURIComponent);
}

/** `undefined` for a text that is not wholly understood. */
export function parseLabel(text: string): FeedLabel | undefined {
  const query = new URLSearchParams(text);
  const byField = (name: string): [string, string][] =>
    [...query].flatMap(([key, value]) => (key.startsWith(`${name}.`) ? [[key.slice(name.length + 1), value]] : []));
  try {
    const options = normaliseOptions(
      Object.fromEntries([
        ...SINGLE.map((name) => [name, query.get(name) ?? undefined]),
        ...BY_FIELD.map((name) => [name, Object.fromEntries(byField(name))]),
        ...LISTS.map((name) => [name, query.getAll(name)]),
      ]),
    );
    const shown = SIGNS.filter((sign) => query.getAll('shown').includes(sign));
    const label = { source: query.get('source')?.trim() ?? '', options, shown };
    // A key that is unknown or repeated would be missing from the label written again.
    return label.source !== '' && new URLSearchParams(labelText(label)).size === query.size ? label : undefined;
  } catch {
    return undefined;
  }
}
