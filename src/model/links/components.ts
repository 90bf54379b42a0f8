export interface Vertex<V> {
  readonly next: readonly V[];
  readonly index: number;
}

/**
 * The strongly connected components of a graph, each before all that lead to it (Tarjan's algorithm).
 * It keeps its own stack, so the length of a chain is no limit.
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
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const { index, next } = step.vertex;
      const target = next[step.edge];
      if (target && lowest[target.index] === UNSEEN) {
        enter(target);
      } else if (target) {
        lowest[index] = Math.min(lowest[index] as number, lowest[target.index] as number);
        step.edge++;
      } else {
        path.pop();
        if (lowest[index] !== step.order) continue;
        const members = open.splice(step.order - 1);
        for (const member of members) lowest[member.index] = DONE;
        components.push(members);
      }
    }
  }
  return components;
}
