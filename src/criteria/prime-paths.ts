import type { Adequacy, MissingTuple } from '../model/adequacy.ts';
import { getOrCreate } from '../model/collections.ts';
import type { Row } from '../model/suite.ts';
import type { AdequacyRequest } from './adequacy.ts';
import type { Follows } from './walks.ts';

/** Each is a test, and so many take about an hour. Six events that can all follow each other have 1,956, and seven 13,699. */
export const MOST_PRIME_PATHS = 10_000;

/** A graph may have many paths that are parts of few prime ones, so the search has a limit of its own. */
const MOST_SIMPLE_PATHS = 500_000;

/**
 * The paths on which no node comes twice, unless the last is the first, and which are no part of a longer such path.
 * Gives nothing where there are more than `most`.
 */
export function primePaths(graph: Follows, most = MOST_PRIME_PATHS): Row[] | undefined {
  const predecessors = new Map<string, string[]>();
  for (const [node, successors] of graph)
    for (const next of successors) getOrCreate(predecessors, next, (): string[] => []).push(node);

  const found: Row[] = [];
  const path: string[] = [];
  const onPath = new Set<string>();
  let searched = 0;
  // A path that does not close to a cycle is prime unless a new node can be added at one of its ends.
  const canGrow = (neighbours: readonly string[] = []): boolean =>
    neighbours.some((node): boolean => !onPath.has(node));

  function extend(node: string): boolean {
    path.push(node);
    onPath.add(node);
    const [first = node] = path;
    const successors = graph.get(node) ?? [];
    if (successors.includes(first)) found.push([...path, first]);
    else if (!canGrow(successors) && !canGrow(predecessors.get(first))) found.push([...path]);
    const isWithinLimits =
      found.length <= most &&
      ++searched <= MOST_SIMPLE_PATHS &&
      successors.every((next): boolean => onPath.has(next) || extend(next));
    onPath.delete(node);
    path.pop();
    return isWithinLimits;
  }
  return [...graph.keys()].every(extend) ? found : undefined;
}

/** The graph of events that can all follow each other. */
export function completeGraph(events: readonly string[]): Follows {
  return new Map(events.map((event): [string, readonly string[]] => [event, events]));
}

interface PathNode {
  /** The index of the path that ends here. */
  path?: number;
  next: Map<string, PathNode>;
}

/** For each row, the indexes of the paths that it holds with nothing between their events. The paths must be distinct. */
export function pathsToured(paths: readonly Row[], rows: readonly Row[]): number[][] {
  const root: PathNode = { next: new Map() };
  for (const [index, path] of paths.entries())
    path.reduce((branch, node): PathNode => getOrCreate(branch.next, node, () => ({ next: new Map() })), root).path =
      index;
  return rows.map((row): number[] => {
    const toured = new Set<number>();
    let begun: PathNode[] = [];
    for (const node of row) {
      begun = [...begun, root].flatMap(({ next }): PathNode | [] => next.get(node) ?? []);
      for (const { path } of begun) if (path !== undefined) toured.add(path);
    }
    return [...toured];
  });
}

export function measurePaths(
  paths: readonly Row[],
  rows: readonly Row[],
  { isInfeasible, listMissing = 0 }: Pick<AdequacyRequest, 'isInfeasible' | 'listMissing'>,
): Adequacy {
  const toured = new Set(pathsToured(paths, rows).flat());
  const missing = paths
    .filter((_, index): boolean => !toured.has(index))
    .map(
      (path): MissingTuple => ({
        events: [...path],
        consecutive: true,
        infeasible: isInfeasible?.(path, true) ?? false,
      }),
    )
    .sort((a, b): number => Number(a.infeasible) - Number(b.infeasible));
  return {
    covered: toured.size,
    total: paths.length,
    infeasible: missing.filter(({ infeasible }): boolean => infeasible).length,
    missing: missing.slice(0, listMissing),
  };
}
