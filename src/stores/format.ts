import { PartlineError } from '../model/errors.ts';
import { FORMAT_VERSION } from './store.ts';

export function knownFormat(version: number, location: string): number {
  if (version <= FORMAT_VERSION) return version;
  const message = `${location} has format ${version}, but this Partline reads only up to ${FORMAT_VERSION}; upgrade Partline.`;
  throw new PartlineError('STORE_TOO_NEW', message);
}
