import { readFile } from 'node:fs/promises';
import { overlaid } from '../../feeds/overlaid.ts';
import { PartlineError } from '../../model/errors.ts';
import { ImportOptions } from '../../model/schemas/index.ts';
import { checked } from '../../model/schemas/option-values.ts';

const Profile = ImportOptions.omit({
  by: true,
  answersOnly: true,
  signal: true,
  onProgress: true,
  onOpened: true,
  onRegistered: true,
  onRejected: true,
  onRejectsText: true,
});

/** A supplier's saved options, from a JSON file. `overrides` win over them, field by field and column by column. */
export async function readProfile(path: string, overrides: ImportOptions = {}): Promise<ImportOptions> {
  return overlaid<ImportOptions>(checked(Profile, await readJson(path), path), checked(ImportOptions, overrides));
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
