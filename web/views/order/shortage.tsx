import type { JSX } from 'preact';
import type { OrderFileOptions, ResolvedOrder } from '../../api.ts';
import { Paged } from '../../components/pager.tsx';
import { PartLink } from '../../components/parts.tsx';
import { Sellers } from '../../components/sellers.tsx';
import { ActionButton } from '../../components/states.tsx';
import { countOf, formatNumber, listOf } from '../../format.ts';

const PAGE = 20;

interface Props {
  order: ResolvedOrder;
  onDownload(options: OrderFileOptions): Promise<void>;
}

/** Each part that is short with its offers, and a workbook for each supplier. */
export function Shortage({ order: { shortage, lines }, onDownload }: Props): JSX.Element {
  const suppliers = [...new Set(shortage.flatMap(({ supplier }) => supplier ?? []))].sort();
  const countFor = (wanted: string | null): string =>
    countOf(shortage.filter(({ supplier }) => supplier === wanted).length, 'part');
  const download = (supplier?: string): Promise<void> => onDownload({ format: 'shortage-xlsx', supplier });
  return (
    <section class="card stack" aria-label="To order">
      <div class="row spread">
        <h2>To order</h2>
        <div class="row">
          {suppliers.map((supplier) => (
            <ActionButton key={supplier} act={() => download(supplier)}>
              Download for {supplier} ({countFor(supplier)})
            </ActionButton>
          ))}
          <ActionButton act={() => download()}>Download all</ActionButton>
        </div>
      </div>
      {lines.some(({ attention }) => attention.length > 0) && (
        <p class="notice warn">The lines that need attention may change this list.</p>
      )}
      {shortage.some(({ supplier }) => supplier === null) && (
        <p class="quiet">No supplier is chosen for {countFor(null)}, which only “Download all” has.</p>
      )}
      <Paged label="parts to order" name="short" size={PAGE} rows={shortage}>
        {(page) =>
          page.map(({ sku, name, quantity, lines, orderFrom }) => (
            <div key={sku} class="stack shortage">
              <h3>
                {formatNumber(quantity)} × <PartLink sku={sku} /> {name}{' '}
                <span class="quiet">
                  for {lines.length === 1 ? 'line' : 'lines'} {listOf(lines.map(String), 'and')}
                </span>
              </h3>
              {orderFrom.length > 0 ? <Sellers sellers={orderFrom} /> : <p class="quiet">No supplier offers it.</p>}
            </div>
          ))
        }
      </Paged>
    </section>
  );
}
