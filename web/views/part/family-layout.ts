/** Where the boxes of a family, and the arrows between them, go. */
import { graphlib, layout } from '@dagrejs/dagre';
import type { Details, FamilyLink, FamilyMember } from '../../api.ts';
import { formatNumber, remarksOnLink, STATE_NAMES } from '../../format.ts';
import { type Step, type Stop, sketchesOf } from './family-sketch.ts';

/** In pixels, for the widest of the usual fonts. */
export const TEXT = { numberWidth: 8.5, smallWidth: 6.2, lineHeight: 18, padding: 11 };
const LEAST_BOX_WIDTH = 176;
const NUMBER_LINE = 26;
const LEAST_SCALE = 0.85;
const LEAST_WIDTH_FOR_ROWS = 700;
const MOST_HEIGHT = { LR: 450, TB: 800 };

interface Point {
  x: number;
  y: number;
}

interface Frame extends Point {
  width: number;
  height: number;
}

export type Look = 'current' | 'active' | 'discontinued' | 'archived' | 'mentioned' | 'upcoming';

export interface PartBox extends Frame {
  sku: string;
  /** The number, which is broken into lines and never cut. */
  lines: string[];
  name: string | null;
  look: Look;
  summary: string;
}

export type Box = PartBox | (Frame & { fold: string });

export interface Arrow extends Frame {
  link: FamilyLink | undefined;
  isUpcoming: boolean;
  labels: string[];
  points: Point[];
}

export interface FamilyLayout {
  width: number;
  height: number;
  boxes: Box[];
  arrows: Arrow[];
}

/** The fullest sketch that fits. */
export function layOut(details: Details, width: number): FamilyLayout {
  const direction = width < LEAST_WIDTH_FOR_ROWS ? 'TB' : 'LR';
  let steps: Step[] = [];
  for (steps of sketchesOf(details)) {
    const laidOut = layOutSteps(details, steps, direction);
    if (laidOut.width * LEAST_SCALE <= width && laidOut.height <= MOST_HEIGHT[direction]) return laidOut;
  }
  return layOutSteps(details, steps, 'TB');
}

function layOutSteps({ family }: Details, steps: Step[], direction: 'LR' | 'TB'): FamilyLayout {
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: direction, nodesep: 14, ranksep: direction === 'LR' ? 44 : 30, marginx: 3, marginy: 3 });
  // The library keeps ids as keys of plain objects, where a SKU such as "constructor" would not be safe.
  const stops = [...new Set(steps.flatMap(({ from, to }) => [from, to]))];
  const idOf = (stop: Stop): string => `n${stops.indexOf(stop)}`;
  for (const stop of stops) graph.setNode(idOf(stop), boxOf(stop, family));
  for (const [at, { from, to, link }] of steps.entries()) {
    const isUpcoming = link !== undefined && family.upcoming.includes(link);
    const labels = link ? labelsOf(link, isUpcoming) : [];
    const size = { width: Math.max(0, ...labels.map(smallWidthOf)), height: labels.length * 15 };
    graph.setEdge(idOf(from), idOf(to), { link, isUpcoming, labels, ...size, labelpos: 'c' }, String(at));
  }
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    boxes: graph.nodes().map((one) => graph.node(one) as unknown as Box),
    arrows: graph.edges().map((edge) => graph.edge(edge) as Arrow),
  };
}

function boxOf(stop: Stop, { members, links }: Details['family']): Box {
  if (typeof stop !== 'string') return { ...stop, x: 0, y: 0, width: smallWidthOf(stop.fold) + 20, height: 32 };
  // A part that only a link of the future joins to the family is no member.
  const member = members.find(({ sku }) => sku === stop);
  const isReplaced = links.some(({ old }) => old === stop);
  const look = lookOf(member, isReplaced);
  const stock = Object.values(member?.stock ?? {}).reduce((sum, quantity) => sum + Math.max(0, quantity), 0);
  const state = look === 'current' ? look : look === 'upcoming' ? 'still to come' : STATE_NAMES[look];
  const summary = stock > 0 ? `${state} · ${formatNumber(stock)} in stock` : state;
  const lines = linesOf(stop);
  const widths = [summary.length * TEXT.smallWidth, ...lines.map((line) => cellsOf(line) * TEXT.numberWidth)];
  const width = Math.max(LEAST_BOX_WIDTH, Math.max(...widths) + 2 * TEXT.padding);
  const height = (lines.length + 3) * TEXT.lineHeight;
  return { sku: stop, lines, name: member?.name ?? null, look, summary, x: 0, y: 0, width, height };
}

function lookOf(member: FamilyMember | undefined, isReplaced: boolean): Look {
  if (!member || member.state === 'unknown') return 'upcoming';
  return member.isCurrent && !isReplaced ? 'current' : member.state;
}

function smallWidthOf(text: string): number {
  return text.length * TEXT.smallWidth + 8;
}

/** East Asian characters take two cells of a fixed-width font. */
function cellsOf(text: string): number {
  return text.replace(/[\u1100-\uffff]/g, '..').length;
}

function linesOf(sku: string): string[] {
  const lines = [''];
  for (const character of sku) {
    if (cellsOf(lines.at(-1) + character) > NUMBER_LINE) lines.push('');
    lines[lines.length - 1] += character;
  }
  return lines;
}

function labelsOf(link: FamilyLink, isUpcoming: boolean): string[] {
  const count = `× ${formatNumber(link.quantity)}`;
  const terms = link.kind === 'and' ? [`kit ${count}`] : link.quantity > 1 ? [count] : [];
  return [...terms, ...remarksOnLink(link, isUpcoming)];
}
