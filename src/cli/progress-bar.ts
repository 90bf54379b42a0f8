import { Presets, SingleBar } from 'cli-progress';
import type { ImportProgress } from '../index.ts';
import { formatNumber } from '../wording/values.ts';

const PHASES: Record<ImportProgress['phase'], string> = {
  sorting: 'Reading',
  checking: 'Checking',
  rows: 'Writing',
};

export async function withProgressBar<T>(
  work: (onProgress: (progress: ImportProgress) => void) => Promise<T>,
): Promise<T> {
  const bar = new ProgressBar();
  return work((progress) => bar.update(progress)).finally(() => bar.clear());
}

/** The progress of an import, a finish or an undo on standard error. Where that is no terminal, the bar draws nothing. */
export class ProgressBar {
  readonly #bar = new SingleBar(
    { format: '{phase} {bar} {percentage}%  {rows} rows', barsize: 30, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  #shown = false;

  update({ phase, rows, fraction }: ImportProgress): void {
    const labels = { phase: PHASES[phase], rows: formatNumber(rows) };
    if (this.#shown) this.#bar.update(fraction, labels);
    else this.#bar.start(1, fraction, labels);
    this.#shown = true;
  }

  /** Frees the line for a message. The next update draws the bar again. */
  clear(): void {
    this.#bar.stop();
    this.#shown = false;
  }
}
