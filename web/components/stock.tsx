import type { JSX } from 'preact';
import { formatStock, joined } from '../format.ts';

/** What `formatStock` says, in a form that breaks only between warehouses. */
export function Stock({ stock }: { stock: Record<string, number> }): JSX.Element {
  const entries = Object.entries(stock).map(([warehouse, quantity]) => formatStock({ [warehouse]: quantity }));
  const words = joined(entries.filter(Boolean));
  return (
    <>
      {words.map((word, at) =>
        entries.includes(word) ? (
          <span key={word} class="unbroken">
            {word}
            {words[at + 1]?.startsWith(',') && ','}
          </span>
        ) : (
          word.replace(/^,/, '')
        ),
      )}
    </>
  );
}
