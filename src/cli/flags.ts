/** Flags from the library's schemas, and its messages with flags where they name options. */
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { ChoiceOptions, ReadingOptions } from '../model/schemas/index.ts';
import { optionsIn } from '../model/schemas/option-kinds.ts';
import { checked, fromTexts, toTexts } from '../model/schemas/option-values.ts';
import { nameOptions } from '../wording/options.ts';
import { printable } from './text/printable.ts';

/** The command's action gets each under the option's name, in the option's type. */
export function withFlags(command: Command, schema: z.ZodObject): Command {
  for (const option of optionsIn(schema)) {
    const { name, kind, placeholder, description, choices } = option;
    const isRepeatable = kind === 'list' || kind === 'by field';
    const help = description + (isRepeatable ? '; may be repeated' : '');
    const flag = new Option(kind === 'switch' ? flagOf(name) : `${flagOf(name)} <${placeholder}>`, help);
    if (choices) flag.choices(choices);
    else if (kind !== 'switch') {
      flag.argParser((text, earlier) => fromTexts(option, [...(isRepeatable ? toTexts(option, earlier) : []), text]));
    }
    if (ReadingOptions.shape[name as keyof ReadingOptions] === option.schema) flag.helpGroup('Reading:');
    command.addOption(flag);
  }
  // Before the store is opened, so that wrong usage is told as such.
  return command.hook('preAction', () => {
    const given = command.opts();
    for (const { name, flag } of optionsIn(schema)) {
      if (flag === undefined || !(flag in given)) continue;
      given[name] = given[flag];
      delete given[flag];
    }
    checked(schema.loose(), given);
  });
}

export function flagOf(name: string): string {
  const flag = optionsIn(ReadingOptions).find((option) => option.name === name)?.flag ?? name;
  return `--${flag.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

export function withFlagNames(message: string, { option }: { option?: string | undefined }): string {
  return nameOptions(message, option, flagOf);
}

/** As `import` would take them from a POSIX shell. */
export function asFlags(options: ChoiceOptions): string {
  return optionsIn(ChoiceOptions)
    .flatMap((option) =>
      toTexts(option, options[option.name as keyof ChoiceOptions]).map(
        (text) => `${flagOf(option.name)} ${shellWord(text)}`,
      ),
    )
    .join(' ');
}

export function shellWord(text: string): string {
  // A control character is printed as an escape, which only $'…' turns back into it.
  if (printable(text) !== text) return `$'${printable(text.replace(/['\\]/g, '\\$&'))}'`;
  return /^[\p{L}\p{N}_.,:=/-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** An unset shell variable must not fall back to a default in silence. */
export function nonBlank(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be blank.');
  return text;
}

export function feedArgument(): Argument {
  return new Argument('<feed>', 'its number, as `partline feeds` lists it').argParser((text) => {
    if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
    return Number(text);
  });
}
