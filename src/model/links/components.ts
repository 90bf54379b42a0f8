interface Vertex<V> {
  readonly next: readonly V[];
  readonly index: number;
}

/**
 * Finds the strongly connected components of a graph, with Tarjan's algorithm. A component comes before all those that
 * lead to it. The search keeps its own stack, so no chain is too long for it.
 */
export function componentsOf<V extends Vertex<V>>(vertices: readonly V[]): V[][] {
  const UNSEEN = 0;
  const DONE = vertices.length + 1;
  const lowest = new Array<number>(vertices.length).fill(UNSEEN);
  const open: V[] = [];
  const path: { vertex: V; order: number; edge: number }[] = [];
  const components: V[][] = [];

  const enter = (vertex: V): void => {
    const order = open.push(vertex);
    lowest[vertex.index] = order;
    path.push({ vertex, order, edge: 0 });
  };

  for (const root of vertices) {
    if (lowest[root.index] === UNSEEN) enter(root);
    for (let frame = path.at(-1); frame; frame = path.at(-1)) {
      const { index, next } = frame.vertex;
      const target = next[frame.edge];
      if (target && lowest[target.index] === UNSEEN) {
        enter(target);
      } else if (target) {
        lowest[index] = Math.min(lowest[index] as number, lowest[target.index] as number);
        frame.edge++;
      } else {
        path.pop();
        if (lowest[index] !== frame.order) continue;
        const members = open.splice(frame.order - 1);
        for (const member of members) lowest[member.index] = DONE;
        components.push(members);
      }
    }
  }
  return components;
}
