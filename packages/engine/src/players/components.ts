import { Graph } from './survey.ts';

/**
 * Visits each set of stops that all lead to each other, after every set that it leads to. Tarjan's algorithm, with stacks
 * of its own, since a game's paths are far longer than the engine's stack.
 */
export function forEachComponent(
  { count, firstMove, moveCount, moves }: Graph,
  visit: (nodes: Int32Array) => void,
): void {
  const DONE = count + 1;
  const [order, lowest, tried] = [new Int32Array(count), new Int32Array(count), new Int32Array(count)];
  const [path, open] = [new Int32Array(count), new Int32Array(count)];
  let [depth, opened, seen] = [0, 0, 0];
  const enter = (node: number): void => {
    order[node] = lowest[node] = ++seen;
    path[depth++] = open[opened++] = node;
  };
  if (count > 0) enter(0);
  while (depth > 0) {
    const node = path[depth - 1] ?? 0;
    const move = tried[node] ?? 0;
    if (move < (moveCount[node] ?? 0)) {
      const next = moves[(firstMove[node] ?? 0) + move] ?? 0;
      // A move is looked at again once all that it leads to has been.
      if (next >= 0 && order[next] === 0) enter(next);
      else {
        if (next >= 0) lowest[node] = Math.min(lowest[node] ?? 0, lowest[next] ?? 0);
        tried[node] = move + 1;
      }
      continue;
    }
    depth--;
    if (lowest[node] !== order[node]) continue;
    const nodes = open.subarray(open.lastIndexOf(node, opened - 1), opened);
    opened -= nodes.length;
    for (const each of nodes) lowest[each] = DONE;
    visit(nodes.reverse());
  }
}
