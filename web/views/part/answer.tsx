import type { ComponentChildren, JSX } from 'preact';
import type { Details, Replacement, ReplacingPart } from '../../api.ts';
import { Paged } from '../../components/pager.tsx';
import { PartLink, PartName, StateBadge, Words } from '../../components/parts.tsx';
import { Stock } from '../../components/stock.tsx';
import {
  equivalentsRemarkOn,
  formatPrice,
  formatStock,
  matchRemarkOn,
  NUMBER_NAMES,
  type Phrase,
  partsIn,
  partsOf,
  plainText,
  remarksOn,
  unitsRemarkOn,
  verdictOf,
} from '../../format.ts';
import { seesPrices } from '../../me.ts';

const LONGEST_HEADLINE = 60;

type Sellable = Pick<ReplacingPart, 'sku' | 'state' | 'price' | 'currency' | 'stock'>;

/** The verdict on a part, with the price and stock of what can be sold in its place. Its children act on the part. */
export function Answer({ details, children }: { details: Details; children: ComponentChildren }): JSX.Element {
  const { sku, state, product, current, collision } = details;
  const replacement = details.replacement && stockedFirst(details.replacement);
  const verdict = verdictOf({ ...details, replacement });
  const tone = replacement ? 'replaced' : current.includes(sku) ? 'current' : 'dead-end';
  const isOwnAnswer = product !== null && (!replacement || current.includes(sku));
  const sellable = collision ? [] : [...(isOwnAnswer ? [{ ...product, state }] : []), ...partsIn(replacement)];
  const own = isOwnAnswer ? [] : [product?.name, product && formatPrice(product)];
  const facts = collision ? [] : [...own, product?.brand, product?.category, product?.type];
  return (
    <section class={`card answer stack ${tone}`} aria-label="Answer">
      <h1 class={sku.length + plainText(verdict).length > LONGEST_HEADLINE ? 'long' : undefined}>
        <span class="sku">{sku}</span> <Words phrase={verdict} />
      </h1>
      {sellable.length > 0 && <ToSell details={details} parts={sellable} />}
      <Remarks details={details} named={sellable} />
      <div class="row about">
        <p class="grow facts">
          <span class="sku">{sku}</span> <StateBadge state={state} />{' '}
          <span class="quiet">{facts.filter(Boolean).join(' · ')}</span>
        </p>
        {children}
      </div>
      {product && product.numbers.length > 0 && (
        <p class="quiet">
          Other numbers: {product.numbers.map(({ kind, number }) => `${NUMBER_NAMES[kind]} ${number}`).join(' · ')}
        </p>
      )}
    </section>
  );
}

/** A long list of alternatives is cut short, and must not lose the one that is on the shelf. */
function stockedFirst(replacement: Replacement): Replacement {
  if ('sku' in replacement) return replacement;
  if ('and' in replacement) return { and: replacement.and.map(stockedFirst) };
  return { or: replacement.or.map(stockedFirst).sort((a, b) => Number(isStocked(b)) - Number(isStocked(a))) };
}

function isStocked(replacement: Replacement): boolean {
  if ('sku' in replacement) return Object.values(replacement.stock).some((quantity) => quantity > 0);
  return 'and' in replacement ? replacement.and.every(isStocked) : replacement.or.some(isStocked);
}

function ToSell({ details: { sku, family }, parts }: { details: Details; parts: Sellable[] }): JSX.Element {
  return (
    <Paged label="replacements" name="replacements" size={8} rows={parts}>
      {(page) => (
        <ul class="plain sellable">
          {page.map((part) => (
            <li key={part.sku}>
              <span>
                {parts.length > 1 && (part.sku === sku ? <span class="sku">{sku}</span> : <PartLink sku={part.sku} />)}
              </span>
              {formatStock(part.stock) ? (
                <strong class="stocked">
                  <Stock stock={part.stock} />
                </strong>
              ) : (
                <span class="quiet">None in stock</span>
              )}
              {part.price === null ? (
                <span class="quiet">{seesPrices() && 'No price'}</span>
              ) : (
                <strong>{formatPrice(part)}</strong>
              )}
              <span>
                <PartName
                  name={family.members.find((member) => member.sku === part.sku)?.name}
                  state={part.sku === sku ? 'active' : part.state}
                />
              </span>
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

function Remarks({ details, named }: { details: Details; named: Sellable[] }): JSX.Element {
  const { available, droppedBy } = details;
  const stocked = new Set(available.map(({ sku }) => sku));
  for (const { sku } of named) stocked.delete(sku);
  const remarks: Phrase[] = [
    matchRemarkOn(details),
    stocked.size > 0 ? ['There is still stock of ', ...partsOf([...stocked], 'and'), '.'] : [],
    unitsRemarkOn(details),
    equivalentsRemarkOn(details),
    ...remarksOn(details, { withPrices: false }),
    droppedBy.length > 0 ? [`No longer listed by ${droppedBy.join(', ')}.`] : [],
  ];
  return (
    <ul class="plain">
      {remarks
        .filter((remark) => remark.length > 0)
        .map((remark) => (
          <li key={plainText(remark)}>
            <Words phrase={remark} />
          </li>
        ))}
    </ul>
  );
}
