import type { JSX } from 'preact';
import { call, type Details } from '../../api.ts';
import { PartLink, StateBadge, Words } from '../../components/parts.tsx';
import { ActionButton } from '../../components/states.tsx';
import {
  formatPrice,
  formatStock,
  matchRemarkOn,
  NUMBER_NAMES,
  partsIn,
  partsOf,
  plainText,
  remarksOn,
  unitsRemarkOn,
  verdictOf,
} from '../../format.ts';

const MOST_OFFERS = 6;

/** The verdict on a part, with the stock of what can be sold in its place. */
export function Answer({ details, onRestored }: { details: Details; onRestored: (() => void) | null }): JSX.Element {
  const { sku, state, product, current, replacement } = details;
  const facts = product ? [product.name, product.category, product.type, formatPrice(product)].filter(Boolean) : [];
  const tone = replacement ? 'replaced' : current.includes(sku) ? 'current' : 'dead-end';
  return (
    <section class={`card answer stack ${tone}`} aria-label="Answer">
      <h1>
        <span class="sku">{sku}</span> <Words phrase={verdictOf(details)} />
      </h1>
      {!details.collision && <Offers {...details} />}
      <Remarks {...details} />
      <div class="row about">
        <span class="sku">{sku}</span>
        <StateBadge state={state} />
        <span class="quiet">{facts.join(' · ')}</span>
        {state === 'archived' && onRestored && (
          <ActionButton act={() => call('POST', '/api/restore', { body: { skus: [sku] } }).then(onRestored)}>
            Restore
          </ActionButton>
        )}
      </div>
      {product && product.numbers.length > 0 && (
        <p class="quiet">
          Other numbers: {product.numbers.map(({ kind, number }) => `${NUMBER_NAMES[kind]} ${number}`).join(' · ')}
        </p>
      )}
    </section>
  );
}

/** The stock of what can be ordered or, where that is sold out, of the other parts that a plan would take. */
function Offers({ sku, current, replacement, available, family }: Details): JSX.Element {
  const stocked = new Set(available.map((line) => line.sku));
  const wanted = current.includes(sku) || !replacement ? [sku] : partsIn(replacement).map((part) => part.sku);
  const isSoldOut = !wanted.some((one) => stocked.has(one));
  const offered = isSoldOut && stocked.size > 0 ? [...stocked] : wanted;
  const shown = offered.toSorted((a, b) => Number(stocked.has(b)) - Number(stocked.has(a))).slice(0, MOST_OFFERS);
  const others = [...stocked].filter((one) => !shown.includes(one) && !wanted.includes(one));
  const stockOf = (one: string): string =>
    formatStock(
      Object.fromEntries(available.filter((line) => line.sku === one).map((line) => [line.warehouse, line.quantity])),
    );
  return (
    <>
      <ul class="plain lead">
        {shown.map((one) => (
          <li key={one}>
            <strong>{stockOf(one) || 'None in stock'}</strong>
            {one !== sku && (
              <span class="quiet">
                {' '}
                ·{' '}
                {(shown.length > 1 || isSoldOut) && (
                  <>
                    <PartLink sku={one} />{' '}
                  </>
                )}
                {family.members.find((member) => member.sku === one)?.name}
              </span>
            )}
          </li>
        ))}
      </ul>
      {others.length > 0 && (
        <p>
          There is still stock of <Words phrase={partsOf(others, 'and')} />.
        </p>
      )}
    </>
  );
}

function Remarks(details: Details): JSX.Element {
  const { droppedBy } = details;
  const remarks = [matchRemarkOn(details), unitsRemarkOn(details), ...remarksOn(details)].filter(
    (remark) => remark.length > 0,
  );
  return (
    <ul class="plain">
      {remarks.map((remark) => (
        <li key={plainText(remark)}>
          <Words phrase={remark} />
        </li>
      ))}
      {droppedBy.length > 0 && <li>No longer listed by {droppedBy.join(', ')}.</li>}
    </ul>
  );
}
