import { addAbortSignal } from 'node:stream';
import type { FeedFile } from '../index.ts';

/** `-` is standard input. */
export function inputFile(path: string, signal: AbortSignal): FeedFile {
  return path === '-' ? { name: 'stdin', bytes: addAbortSignal(signal, process.stdin) } : path;
}
