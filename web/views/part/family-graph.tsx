import type { JSX } from 'preact';
import { partUrl } from '../../components/parts.tsx';
import { STATE_NAMES } from '../../format.ts';
import { type Arrow, type FamilyLayout, type Look, type PartBox, TEXT } from './family-layout.ts';

const LEGEND: Record<Look, string> = {
  current: 'current',
  active: 'replaced, still active',
  discontinued: 'discontinued',
  archived: 'archived',
  mentioned: STATE_NAMES.mentioned,
  upcoming: 'still to come',
};

interface GraphProps {
  layout: FamilyLayout;
  asked: string;
}

export function FamilyGraph({ layout: { width, height, boxes, arrows }, asked }: GraphProps): JSX.Element {
  return (
    <>
      <svg class="graph" width={width} viewBox={`0 0 ${width} ${height}`} aria-label="Family">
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
        {arrows.map((arrow, place) => (
          <ArrowLine key={place} {...arrow} />
        ))}
        {boxes.map((box, place) => (
          <g key={place} transform={`translate(${box.x - box.width / 2} ${box.y - box.height / 2})`}>
            {'fold' in box ? (
              <g class="fold">
                <rect width={box.width} height={box.height} rx={box.height / 2} />
                <text x={box.width / 2} y={box.height / 2}>
                  {box.fold}
                </text>
              </g>
            ) : (
              <Member box={box} isAsked={box.sku === asked} />
            )}
          </g>
        ))}
      </svg>
      <div class="row legend quiet">
        {Object.entries(LEGEND)
          .filter(([look]) => boxes.some((box) => 'look' in box && box.look === look))
          .map(([look, label]) => (
            <span key={look} class={`member ${look}`}>
              {label}
            </span>
          ))}
      </div>
    </>
  );
}

function Member({ box, isAsked }: { box: PartBox; isAsked: boolean }): JSX.Element {
  const { sku, lines, name, look, summary, width, height } = box;
  const lineAt = (line: number): { x: number; y: number } => ({ x: TEXT.padding, y: 23 + line * TEXT.lineHeight });
  return (
    <a href={partUrl(sku)} class={`member ${look}`} aria-current={isAsked}>
      <title>{[sku, name, summary].filter(Boolean).join(', ')}</title>
      <rect width={width} height={height} rx="8" />
      <svg width={width - 6} height={height} aria-hidden="true">
        {lines.map((line, place) => (
          <text key={place} {...lineAt(place)} class="sku">
            {line}
          </text>
        ))}
        <text {...lineAt(lines.length)}>
          {shortened(name ?? '', Math.floor((width - 2 * TEXT.padding) / TEXT.smallWidth))}
        </text>
        <text {...lineAt(lines.length + 1)}>{summary}</text>
      </svg>
    </a>
  );
}

function ArrowLine({ link, isUpcoming, labels, points, x, y, width, height }: Arrow): JSX.Element {
  return (
    <g class={isUpcoming ? 'arrow upcoming' : 'arrow'}>
      {link && <title>{[`${link.old} is replaced by ${link.new}`, ...labels].join(', ')}</title>}
      <path d={curveThrough(points)} marker-end="url(#head)" marker-start={link?.twoWay ? 'url(#head)' : undefined} />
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
