import { clearLine, cursorTo } from 'node:readline';
import { type Catalog, type MigrationProgress, openCatalog } from '../index.ts';
import { countOf } from '../wording/values.ts';
import { tell } from './output.ts';

const PHASES: Record<MigrationProgress['phase'], string> = { reading: 'Reading', checking: 'Checking' };

/** Opening may migrate the store, which can take long enough to look like a hang. */
export async function openWithProgress(store: string, signal: AbortSignal): Promise<Catalog> {
  let isMigrating = false;
  function onMigration({ phase, skus }: MigrationProgress): void {
    if (!isMigrating) tell('Migrating the store to a newer format. This happens once, and is safe to interrupt.');
    isMigrating = true;
    signal.throwIfAborted();
    redrawLine(`${PHASES[phase]}: ${countOf(skus, 'SKU')}`);
  }
  try {
    return await openCatalog(store, { onMigration });
  } finally {
    if (isMigrating) redrawLine('');
  }
}

function redrawLine(text: string): void {
  if (!process.stderr.isTTY) return;
  cursorTo(process.stderr, 0);
  process.stderr.write(text);
  clearLine(process.stderr, 1);
}
