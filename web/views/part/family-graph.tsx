import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Details } from '../../api.ts';
import { TextField } from '../../components/fields.tsx';
import { countOf, formatNumber, STATE_NAMES } from '../../format.ts';
import { refine, urlOf } from '../../location.ts';
import { type Arrow, BOX, type Box, layOut } from './family-layout.ts';

const LEGEND = {
  current: 'current',
  active: 'replaced, still active',
  discontinued: 'discontinued',
  archived: 'archived',
  mentioned: 'not carried',
  upcoming: 'still to come',
};

/** A wide family shrinks this far, and then scrolls. */
const LEAST_SCALE = 0.8;

type Look = keyof typeof LEGEND;

export function FamilyGraph({ details, at }: { details: Details; at: string | undefined }): JSX.Element {
  const { width, height, boxes, arrows, leftOut } = useMemo(
    () => layOut(details, matchMedia('(width < 44rem)').matches ? 'TB' : 'LR'),
    [details],
  );
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const asked = boxes.find(({ sku }) => sku === details.sku);
    const { scrollWidth = 0, clientWidth = 0 } = scroller.current ?? {};
    scroller.current?.scrollTo({ left: ((asked?.x ?? 0) / width) * scrollWidth - clientWidth / 2 });
  }, [boxes, width, details.sku]);

  function lookOf({ member }: Box): Look {
    if (!member || member.state === 'unknown') return 'upcoming';
    const isReplaced = details.family.links.some(({ old }) => old === member.sku);
    return member.isCurrent && !isReplaced ? 'current' : member.state;
  }

  return (
    <section class="card stack">
      <div class="row spread">
        <h2>Family</h2>
        {(at || arrows.some(({ link }) => link.from ?? link.until)) && (
          <div class="inline">
            <TextField
              label="Show the links on"
              type="date"
              value={at}
              onValue={(day) => refine({ at: day }, { replace: true })}
            />
          </div>
        )}
      </div>
      <div class="scroller" ref={scroller}>
        <svg
          class="graph"
          width={width}
          viewBox={`0 0 ${width} ${height}`}
          style={{ minWidth: `${LEAST_SCALE * width}px` }}
          aria-label="Family"
        >
          <marker
            id="head"
            viewBox="0 0 10 10"
            refX="9"
            refY="5"
            markerWidth="7"
            markerHeight="7"
            orient="auto-start-reverse"
          >
            <path d="M0 0L10 5L0 10z" />
          </marker>
          {arrows.map((arrow, at) => (
            <ArrowLine key={at} {...arrow} />
          ))}
          {boxes.map((box) => (
            <Member key={box.sku} box={box} look={lookOf(box)} isAsked={box.sku === details.sku} at={at} />
          ))}
        </svg>
      </div>
      <div class="row legend quiet">
        {Object.entries(LEGEND)
          .filter(([look]) => boxes.some((box) => lookOf(box) === look))
          .map(([look, label]) => (
            <span key={look} class={`member ${look}`}>
              {label}
            </span>
          ))}
        {leftOut > 0 && (
          <span>
            {details.family.isPartial && 'Over '}
            {countOf(leftOut, 'more member')} not drawn; follow a part to see those around it.
          </span>
        )}
      </div>
    </section>
  );
}

function Member({
  box: { sku, member, x, y },
  look,
  isAsked,
  at,
}: {
  box: Box;
  look: Look;
  isAsked: boolean;
  at: string | undefined;
}): JSX.Element {
  const stock = Object.values(member?.stock ?? {}).reduce((sum, quantity) => sum + Math.max(0, quantity), 0);
  const state = member && look !== 'current' ? STATE_NAMES[member.state] : LEGEND[look];
  const summary = stock > 0 ? `${state} · ${formatNumber(stock)} in stock` : state;
  return (
    <a href={urlOf('/part', { sku, at })} class={`member ${look}`} aria-current={isAsked}>
      <title>{[sku, member?.name, summary].filter(Boolean).join(', ')}</title>
      <g transform={`translate(${x - BOX.width / 2} ${y - BOX.height / 2})`}>
        <rect {...BOX} rx="8" />
        <svg width={BOX.width - 6} height={BOX.height} aria-hidden="true">
          <text x="11" y="22" class="sku">
            {shortened(sku, 18)}
          </text>
          <text x="11" y="40">
            {shortened(member?.name ?? '', 24)}
          </text>
          <text x="11" y="58" class="summary">
            {summary}
          </text>
        </svg>
      </g>
    </a>
  );
}

function ArrowLine({ link, isUpcoming, labels, points, x, y, width, height }: Arrow): JSX.Element {
  return (
    <g class={isUpcoming ? 'arrow upcoming' : 'arrow'}>
      <title>{[`${link.old} is replaced by ${link.new}`, ...labels].join(', ')}</title>
      <path d={curveThrough(points)} marker-end="url(#head)" marker-start={link.twoWay ? 'url(#head)' : undefined} />
      {labels.length > 0 && <rect x={x - width / 2} y={y - height / 2 - 1} width={width} height={height + 2} rx="4" />}
      {labels.map((label, line) => (
        <text key={label} x={x} y={y - height / 2 + ((line + 0.5) * height) / labels.length}>
          {label}
        </text>
      ))}
    </g>
  );
}

/** Each inner point bends the line, which runs on to half way to the next. */
function curveThrough([first, ...rest]: Arrow['points']): string {
  const bends = rest.slice(0, -1).map(({ x, y }, at) => {
    const next = rest[at + 1] ?? { x, y };
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return `M${first?.x} ${first?.y}${bends.join('')}L${rest.at(-1)?.x} ${rest.at(-1)?.y}`;
}

function shortened(text: string, most: number): string {
  const characters = [...text];
  return characters.length <= most
    ? text
    : `${characters
        .slice(0, most - 1)
        .join('')
        .trimEnd()}…`;
}
