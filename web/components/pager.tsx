/** Ways through a long list. The URL says which page shows. */
import type { ComponentChildren, JSX } from 'preact';
import { formatNumber } from '../format.ts';
import { currentParameters, navigate, opensElsewhere, urlWith } from '../location.ts';

export const FIRST_PAGE = { after: null, offset: null };

interface PagerProps {
  label: string;
  offset: number;
  /** How many rows the page has. */
  shown: number;
  total?: string | undefined;
  links: Partial<Record<'First page' | 'Previous page' | 'Next page', string | false | null>>;
  onClick?: ((event: MouseEvent, url: string) => void) | undefined;
}

function Pager({ label, offset, shown, total, links, onClick }: PagerProps): JSX.Element | null {
  const offered = Object.entries(links).filter((link): link is [string, string] => Boolean(link[1]));
  if (offered.length === 0) return null;
  return (
    <nav class="pager" aria-label={`Pages of ${label}`}>
      <span class="quiet">
        {shown > 0 && `${formatNumber(offset + 1)}–${formatNumber(offset + shown)}${total ? ` of ${total}` : ''}`}
      </span>
      {offered.map(([text, url]) => (
        <a key={text} class="button" href={url} aria-label={text} onClick={(event) => onClick?.(event, url)}>
          {text.replace(' page', '')}
        </a>
      ))}
    </nav>
  );
}

export function offsetIn(name: string): number {
  return Math.max(0, Math.floor(Number(currentParameters()[name])) || 0);
}

interface CursorProps extends Pick<PagerProps, 'label' | 'shown' | 'total'> {
  size: number;
  cursor: string | null;
}

/** For a list that is loaded with `getPage`. */
export function CursorPager({ size, cursor, ...pager }: CursorProps): JSX.Element {
  const offset = offsetIn('offset');
  const links = {
    'First page': (offset > size || (offset === 0 && currentParameters().after)) && urlWith(FIRST_PAGE),
    'Previous page': offset > 0 && urlWith({ after: null, offset: Math.max(0, offset - size) }),
    'Next page': cursor && urlWith({ after: cursor, offset: offset + size }),
  };
  return <Pager {...pager} offset={offset} links={links} />;
}

interface OffsetProps extends Pick<PagerProps, 'label' | 'offset' | 'onClick'> {
  /** The parameter that holds the offset. */
  name: string;
  size: number;
  count: number;
  /** There are more rows than `count`, and nobody has counted them. */
  more?: boolean;
}

export function OffsetPager({ name, size, count, more, ...pager }: OffsetProps): JSX.Element {
  const { offset } = pager;
  const links = {
    'Previous page': offset > 0 && urlWith({ [name]: Math.max(0, offset - size) }),
    'Next page': (more || offset + size < count) && urlWith({ [name]: offset + size }),
  };
  const total = more ? undefined : formatNumber(count);
  return <Pager {...pager} shown={Math.min(size, count - offset)} total={total} links={links} />;
}

/** Turns the page of the `.paged` element around the link, and leaves the rest of the view as it is. */
export function turnInPlace(event: MouseEvent, url: string): void {
  if (opensElsewhere(event)) return;
  event.preventDefault();
  const frame = (event.currentTarget as Element).closest('.paged');
  navigate(url, { replace: true });
  if (frame && frame.getBoundingClientRect().top < 0) frame.scrollIntoView();
}

interface PagedProps<Row> extends Pick<OffsetProps, 'label' | 'name' | 'size'> {
  rows: readonly Row[];
  children(page: Row[]): ComponentChildren;
}

/** For rows that are all at hand. */
export function Paged<Row>({ rows, children, ...pager }: PagedProps<Row>): JSX.Element {
  const asked = offsetIn(pager.name);
  const offset = asked < rows.length ? asked : 0;
  return (
    <div class="stack paged">
      {children(rows.slice(offset, offset + pager.size))}
      <OffsetPager {...pager} offset={offset} count={rows.length} onClick={turnInPlace} />
    </div>
  );
}
