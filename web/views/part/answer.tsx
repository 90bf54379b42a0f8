import type { JSX } from 'preact';
import { call, type Details } from '../../api.ts';
import { PartLink, StateBadge, Words } from '../../components/parts.tsx';
import { ActionButton } from '../../components/states.tsx';
import { formatPrice, formatStock, partsOf, plainText, remarksOn, verdictOf } from '../../format.ts';

const MOST_OFFERS = 6;

/** The verdict on a part, with the stock of what can be sold in its place. */
export function Answer({ details, onRestored }: { details: Details; onRestored: (() => void) | null }): JSX.Element {
  const { sku, state, product, current } = details;
  const facts = product ? [product.name, product.category, product.type, formatPrice(product)].filter(Boolean) : [];
  const tone = current.length === 0 ? 'dead-end' : current.includes(sku) ? 'current' : 'replaced';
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
    </section>
  );
}

/** The stock of what can be sold now and, where there is no such part, of the one asked for. */
function Offers({ sku, current, family }: Details): JSX.Element {
  const offered = current.length === 0 || current.includes(sku) ? [sku] : current.slice(0, MOST_OFFERS);
  const members = offered.flatMap((one) => family.members.find((member) => member.sku === one) ?? []);
  return (
    <ul class="plain lead">
      {members.map((member) => (
        <li key={member.sku}>
          <strong>{formatStock(member.stock) || 'None in stock'}</strong>
          {member.sku !== sku && (
            <span class="quiet">
              {' '}
              ·{' '}
              {members.length > 1 && (
                <>
                  <PartLink sku={member.sku} />{' '}
                </>
              )}
              {member.name}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

function Remarks(details: Details): JSX.Element {
  const { current, droppedBy, available } = details;
  const oldStock = [...new Set(available.map((line) => line.sku))].filter((one) => !current.includes(one));
  return (
    <ul class="plain">
      {current.length > 0 && oldStock.length > 0 && (
        <li>
          There is still stock of <Words phrase={partsOf(oldStock, 'and')} />.
        </li>
      )}
      {remarksOn(details).map((remark) => (
        <li key={plainText(remark)}>
          <Words phrase={remark} />
        </li>
      ))}
      {droppedBy.length > 0 && <li>No longer listed by {droppedBy.join(', ')}.</li>}
    </ul>
  );
}
