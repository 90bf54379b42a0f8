import { readFile } from 'node:fs/promises';
import { PartlineError } from '../../model/errors.ts';
import type { ImportOptions } from '../types.ts';

const isText = (value: unknown): boolean => typeof value === 'string';
const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const KINDS = {
  text: isText,
  'true or false': (value: unknown) => typeof value === 'boolean',
  'a list of texts': (value: unknown) => Array.isArray(value) && value.every(isText),
  'an object of texts': (value: unknown) => isObject(value) && Object.values(value).every(isText),
};

type SavedOption = Exclude<keyof ImportOptions, 'signal' | `on${string}`>;

const OPTIONS: Partial<Record<SavedOption, keyof typeof KINDS>> = {
  source: 'text',
  full: 'true or false',
  force: 'true or false',
  asOf: 'text',
  dryRun: 'true or false',
  rejects: 'text',
  shard: 'text',
  format: 'text',
  encoding: 'text',
  sheet: 'text',
  columns: 'a list of texts',
  map: 'an object of texts',
  extract: 'an object of texts',
  ignore: 'a list of texts',
  attributes: 'a list of texts',
  prefix: 'text',
  chainOrder: 'text',
  decimal: 'text',
  dateOrder: 'text',
};

/** A supplier's saved options, from a JSON file. `overrides` win over them; in `map` and `extract`, field by field. */
export async function readProfile(path: string, overrides: ImportOptions = {}): Promise<ImportOptions> {
  const saved = checked(await readJson(path), path);
  const given = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const overridden = Object.keys({ ...overrides.map, ...overrides.extract });
  const options: ImportOptions = { ...saved, ...given };
  for (const name of ['map', 'extract'] as const) {
    const kept = Object.entries(saved[name] ?? {}).filter(([field]) => !overridden.includes(field));
    if (saved[name]) options[name] = { ...Object.fromEntries(kept), ...overrides[name] };
  }
  return options;
}

async function readJson(file: string): Promise<unknown> {
  const bytes = await readFile(file).catch((cause: NodeJS.ErrnoException) => {
    throw new PartlineError('FILE_UNREADABLE', `The profile cannot be read (${cause.code}).`, { file, cause });
  });
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    const message = 'The profile is not valid JSON in UTF-8; mind that a backslash is written twice.';
    throw new PartlineError('INVALID_OPTION', message, { file, cause });
  }
}

function checked(profile: unknown, file: string): ImportOptions {
  const invalid = (message: string): PartlineError => new PartlineError('INVALID_OPTION', message, { file });
  if (!isObject(profile)) throw invalid('A profile is one JSON object, such as {"source":"acme","full":true}.');
  for (const [name, value] of Object.entries(profile)) {
    const kind = Object.hasOwn(OPTIONS, name) ? OPTIONS[name as SavedOption] : undefined;
    if (!kind) throw invalid(`The option "${name}" is unknown; use ${Object.keys(OPTIONS).join(', ')}.`);
    if (!KINDS[kind](value)) throw invalid(`The option "${name}" must be ${kind}.`);
  }
  return profile;
}
