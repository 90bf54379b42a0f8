/** A junction's character, by the sides that its lines leave on: up, down, left, right. */
const JUNCTIONS: Record<string, string> = {
  ud: '│',
  udl: '┤',
  udr: '├',
  udlr: '┼',
  ul: '╯',
  ur: '╰',
  ulr: '┴',
  dl: '╮',
  dr: '╭',
  dlr: '┬',
};

/** Draws a graph from top to bottom. A lane is a vertical line on its way to one SKU; links to that SKU join it. */
export class Lanes {
  /** The SKU that each lane leads to, or `null` where it is free. */
  readonly #lanes: (string | null)[] = [];

  /** Gives two lines: the SKU's mark among the lanes that pass it, and its links to `successors`, still to be drawn. */
  draw(sku: string, mark: string, successors: string[]): [node: string, links: string] {
    const own = this.#laneTo(sku);
    const node = this.#lanes.map((target, lane) => (lane === own ? mark : target === null ? ' ' : '│')).join(' ');

    this.#lanes[own] = null;
    const passing = this.#lanes.map((target) => target !== null);
    const joined = new Set(successors.map((successor) => this.#laneTo(successor, own)));
    const [left, right] = [Math.min(own, ...joined), Math.max(own, ...joined)];

    const links = this.#lanes.map((target, lane) => {
      const gap = lane >= left && lane < right ? '─' : ' ';
      if (lane !== own && !joined.has(lane)) return (target !== null ? '│' : gap) + gap;
      const vertical = (lane === own || passing[lane] ? 'u' : '') + (target === null ? '' : 'd');
      const horizontal = (lane > left ? 'l' : '') + (lane < right ? 'r' : '');
      return (JUNCTIONS[vertical + horizontal] ?? ' ') + gap;
    });
    return [node.trimEnd(), links.join('').trimEnd()];
  }

  #laneTo(sku: string, preferred?: number): number {
    const lanes = this.#lanes;
    if (lanes.includes(sku)) return lanes.indexOf(sku);
    const free = preferred !== undefined && lanes[preferred] === null ? preferred : lanes.indexOf(null);
    const lane = free === -1 ? lanes.length : free;
    lanes[lane] = sku;
    return lane;
  }
}
