import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import { groupBy } from '../../../model/collections.ts';
import type { Box } from '../../../model/evidence.ts';

/** What to draw. An edge to an earlier node runs from right to left. */
export interface Sketch<T> {
  nodes: SketchNode<T>[];
  edges: [from: SketchNode<T>, to: SketchNode<T>][];
}

export interface SketchNode<T> {
  /** None for the start. */
  subject?: T;
  /** The length of its text. */
  letters: number;
  /** The name of the frame around it. */
  frame?: string;
}

export interface Layout<T> {
  width: number;
  height: number;
  nodes: { subject?: T; box: Box }[];
  frames: { name: string; box: Box }[];
  /** As SVG paths. */
  edges: string[];
}

const NODE = { height: 26, padding: 22, letter: 7, widest: 250 };
const SPACING = { nodesep: 8, edgesep: 10, ranksep: 48, marginx: 24, marginy: 14 };
/** A frame's name needs room above its first node. */
const FRAMED_SPACING = { ...SPACING, edgesep: 22, ranksep: 36 };
/** Edges that run backwards meet a node lower, so that their arrows are not taken for those of the others. */
const BACK_PORT = 7;
const BEND = 40;

export function layOut<T>({ nodes, edges }: Sketch<T>): Layout<T> {
  const frames = [...new Set(nodes.flatMap(({ frame }) => frame ?? []))];
  // Nodes go by their numbers: an app's text could be a name that dagre uses itself.
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ compound: true, multigraph: true });
  graph.setGraph({ rankdir: 'LR', ...(frames.length > 0 ? FRAMED_SPACING : SPACING) });
  for (const index of frames.keys()) graph.setNode(`f${index}`, { width: 0, height: 0 });
  for (const [index, { letters, frame }] of nodes.entries()) {
    const width = Math.min(NODE.widest, NODE.padding + letters * NODE.letter);
    graph.setNode(`n${index}`, { width, height: NODE.height });
    if (frame !== undefined) graph.setParent(`n${index}`, `f${frames.indexOf(frame)}`);
  }
  // Each is laid out forwards. Left to break the cycles itself, dagre might put an event before the way to it.
  const links = edges.map(([source, target], index) => {
    const [from, to] = [nodes.indexOf(source), nodes.indexOf(target)];
    return { from, to, edge: { v: `n${Math.min(from, to)}`, w: `n${Math.max(from, to)}`, name: `e${index}` } };
  });
  for (const { from, to, edge } of links) if (from !== to) graph.setEdge(edge, {});
  layout(graph);

  // Each node gets the width of its column, so that no edge on its way to a narrow one passes under a wide one.
  const columns = groupBy(
    nodes.map((_, index) => graph.node(`n${index}`)),
    ({ x }) => x,
  );
  for (const column of columns.values()) {
    const widest = Math.max(...column.map(({ width }) => width));
    for (const node of column) node.width = widest;
  }

  const boxOf = (name: string): Box => {
    const { x = 0, y = 0, width, height } = graph.node(name);
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const { width = 0, height = 0 } = graph.graph();
  return {
    width: width + BEND / 2,
    height,
    nodes: nodes.map(({ subject }, index) => ({ subject, box: boxOf(`n${index}`) })),
    frames: frames.map((name, index) => ({ name, box: boxOf(`f${index}`) })),
    edges: links.map(({ from, to, edge }) => {
      const [left, right] = [boxOf(edge.v), boxOf(edge.w)];
      if (from === to) return curveBetween(left, left);
      const drop = from > to ? BACK_PORT : 0;
      const bends = graph.edge(edge).points?.slice(1, -1) ?? [];
      const points = [port(left, 'right', drop), ...(bends.length > 1 ? bends : []), port(right, 'left', drop)];
      return curveThrough(from > to ? points.reverse() : points);
    }),
  };
}

/** An edge that is drawn over a finished layout. It meets the sides that face each other, or else both right sides. */
export function curveBetween(from: Box, to: Box): string {
  if (to.x > from.x + from.width) return curveThrough([port(from, 'right'), port(to, 'left')]);
  if (from.x > to.x + to.width) return curveThrough([port(from, 'left', BACK_PORT), port(to, 'right', BACK_PORT)]);
  const [start, end] = [port(from, 'right', -BACK_PORT), port(to, 'right', BACK_PORT)];
  const turn = Math.max(start.x, end.x) + (from.y === to.y ? BEND / 2 : BEND);
  return `M${start.x} ${start.y}C${turn} ${start.y} ${turn} ${end.y} ${end.x} ${end.y}`;
}

function port({ x, y, width, height }: Box, side: 'left' | 'right', drop = 0): Point {
  return { x: side === 'left' ? x : x + width, y: y + height / 2 + drop };
}

function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
    })
    .join('');
}
