/**
 * Finds the nearest *stops* in an acyclic graph. A stop is a vertex that the caller is looking for, such as a product
 * among SKUs that are only mentioned.
 *
 * Each vertex has a shortcut past any stretch that has neither a stop nor a fork (path compression). So asking for
 * every member of a long chain takes time in proportion to its length, and not to the square of it.
 */
export class Frontier<V extends { readonly order: number }> {
  readonly #neighbours: (vertex: V) => readonly V[];
  readonly #isStop: boolean[];
  /** The first stop or fork on the way from each vertex, itself included; `null` where no stop lies ahead. */
  readonly #shortcuts: (V | null)[];

  /**
   * @param vertices sorted so that each comes after its neighbours
   * @param isStop decides whether a vertex is a stop, and is told whether another stop lies beyond it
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
        const ahead = this.#shortcuts[neighbour.order];
        if (ahead) way = way === null || way === ahead ? ahead : vertex;
      }
      const stops = isStop(vertex, way !== null);
      this.#isStop[vertex.order] = stops;
      this.#shortcuts[vertex.order] = stops ? vertex : way;
    }
  }

  /**
   * The first stop on each path from the starts, which may be stops themselves. Only the nearest `most` are returned.
   */
  from(starts: readonly V[], most = Number.POSITIVE_INFINITY): V[] {
    const stops: V[] = [];
    const reached = new Set<V | null | undefined>();
    for (const start of starts) reached.add(this.#shortcuts[start.order]);
    for (const vertex of reached) {
      if (stops.length >= most) break;
      if (!vertex) continue;
      if (this.#isStop[vertex.order]) stops.push(vertex);
      else for (const neighbour of this.#neighbours(vertex)) reached.add(this.#shortcuts[neighbour.order]);
    }
    return stops;
  }

  leadsToStop(vertex: V): boolean {
    return this.#shortcuts[vertex.order] !== null;
  }
}

/** The starts and all that can be reached from them. Iterating a `Set` also visits the members added on the way. */
export function reachable<V>(starts: Iterable<V>, neighbours: (vertex: V) => Iterable<V>): Set<V> {
  const reached = new Set(starts);
  for (const vertex of reached) for (const neighbour of neighbours(vertex)) reached.add(neighbour);
  return reached;
}
