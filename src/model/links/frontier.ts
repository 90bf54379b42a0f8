/**
 * Finds the nearest stops in an acyclic graph. Runs without a stop or a fork are skipped in one step, so asking for
 * every member of a long chain costs no more than the chain.
 */
export class Frontier<V extends { readonly rank: number }> {
  readonly #neighbours: (vertex: V) => readonly V[];
  readonly #isStop: boolean[];
  /** The first stop or fork on the way from each vertex, itself included; `null` where no stop lies ahead. */
  readonly #shortcuts: (V | null)[];

  /**
   * @param vertices each after its neighbours
   * @param isStop is told whether a stop lies beyond the vertex
   */
  constructor(
    vertices: readonly V[],
    neighbours: (vertex: V) => readonly V[],
    isStop: (vertex: V, hasStopBeyond: boolean) => boolean,
  ) {
    this.#neighbours = neighbours;
    this.#isStop = new Array<boolean>(vertices.length).fill(false);
    this.#shortcuts = new Array<V | null>(vertices.length).fill(null);
    for (const vertex of vertices) {
      let way: V | null = null;
      for (const neighbour of neighbours(vertex)) {
        const ahead = this.#shortcuts[neighbour.rank];
        if (ahead) way = way === null || way === ahead ? ahead : vertex;
      }
      const stops = isStop(vertex, way !== null);
      this.#isStop[vertex.rank] = stops;
      this.#shortcuts[vertex.rank] = stops ? vertex : way;
    }
  }

  /** The first stop on every way from the starts, which may be stops themselves; of very many, the nearest. */
  from(starts: readonly V[], most = Number.POSITIVE_INFINITY): V[] {
    const stops: V[] = [];
    const reached = new Set<V | null | undefined>();
    for (const start of starts) reached.add(this.#shortcuts[start.rank]);
    for (const vertex of reached) {
      if (stops.length >= most) break;
      if (!vertex) continue;
      if (this.#isStop[vertex.rank]) stops.push(vertex);
      else for (const neighbour of this.#neighbours(vertex)) reached.add(this.#shortcuts[neighbour.rank]);
    }
    return stops;
  }

  leadsToStop(vertex: V): boolean {
    return this.#shortcuts[vertex.rank] !== null;
  }
}

/** The starts and all that can be reached from them. A set visits what is added while it is walked. */
export function reachable<V>(starts: Iterable<V>, neighbours: (vertex: V) => Iterable<V>): Set<V> {
  const reached = new Set(starts);
  for (const vertex of reached) for (const neighbour of neighbours(vertex)) reached.add(neighbour);
  return reached;
}
