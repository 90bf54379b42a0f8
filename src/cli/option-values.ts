import { Argument, InvalidArgumentError, Option } from 'commander';

/** An unset shell variable must not fall back to a default in silence. */
export function nonBlank(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be blank.');
  return text;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function portNumber(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('It must be at most 65535.');
  return Number(text);
}

export function decimalNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('It must be a number such as 0.05.');
  return Number(text);
}

/** Collects a repeated `field=column`. */
export function fieldMapping(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, column] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (field === undefined || column === undefined) throw new InvalidArgumentError('Write it as field=column.');
  if (Object.hasOwn(earlier, field)) throw new InvalidArgumentError(`The field ${field} is mapped twice.`);
  return { ...earlier, [field]: column };
}

/** Collects a repeated `field=column:regex`. */
export function extractionRule(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  if (!/^[^=]+=[^:]+:./s.test(text)) throw new InvalidArgumentError('Write it as field=column:regex.');
  return fieldMapping(text, earlier);
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, nonBlank(text)];
}

export function commaList(text: string): string[] {
  return nonBlank(text).split(',');
}

export function feedArgument(): Argument {
  return new Argument('<feed>', "the feed's number, as `partline feeds` lists it").argParser(wholeNumber);
}

export function atOption(): Option {
  return new Option('--at <date>', 'take the links that count on this day (default: today)').argParser(nonBlank);
}
