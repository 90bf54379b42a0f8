import { PartlineError } from '../../model/errors.ts';

const MOST_BYTES = 20e9;
/** Real feeds unpack to 5 to 50 times their size, and a bomb to 1,000 times. A small file may unpack as it likes. */
const MOST_RATIO = 300;
const SMALL = 100e6;

export function checkUnpackedSize(unpacked: number, packed: number, file: string): void {
  if (unpacked <= SMALL || (unpacked <= packed * MOST_RATIO && unpacked <= MOST_BYTES)) return;
  const size = unpacked > MOST_BYTES ? `${MOST_BYTES / 1e9} GB` : `${MOST_RATIO} times its size`;
  const message = `The file unpacks to more than ${size}; if it is a real feed, import it unpacked or as CSV.`;
  throw new PartlineError('LIMIT_EXCEEDED', message, { file });
}
