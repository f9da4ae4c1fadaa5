import type { GuiEvent, InteractionGraph, Model } from '../../model/gui.ts';
import { shortened } from '../../model/text.ts';
import { indented, printable } from '../words.ts';
import { byWindow, eventsOf, type GraphName, nodeNamer } from './event-graph.ts';

const LONGEST_LABEL = 200;
/** Ranking more edges takes Graphviz too long, so the windows are then only packed side by side. */
const MOST_RANKED_EDGES = 1000;

/** The graph with all its edges, in Graphviz's language. Structural events are dashed. */
export function dotOf(model: Model, graph: InteractionGraph, which: GraphName): string {
  const events = eventsOf(model, graph, which);
  const nameOf = nodeNamer(events);
  const node = ({ id, kind }: GuiEvent): string =>
    `${nameOf(id)} [label=${label(id)}${kind === 'structural' ? ', style="rounded,filled,dashed"' : ''}];`;
  const clusters = byWindow(events).flatMap((window, index) => [
    `subgraph cluster_${index} {`,
    ...indented([`label=${label(window.name)};`, ...window.events.map(node)]),
    '}',
  ]);
  const edges = events
    .filter(({ follows }) => follows.length > 0)
    .map(({ id, follows }) => `${nameOf(id)} -> { ${follows.map(nameOf).join(' ')} };`);
  const isRanked = events.reduce((sum, { follows }) => sum + follows.length, 0) <= MOST_RANKED_EDGES;
  const settings = [
    isRanked ? 'rankdir=LR;' : 'layout=osage;',
    'outputorder=edgesfirst;',
    'node [shape=box, style="rounded,filled", fillcolor=white];',
    'edge [color="#00000040"];',
  ];
  return [`digraph ${which} {`, ...indented([...settings, ...clusters, ...edges]), '}', ''].join('\n');
}

/** Graphviz reads both backslash escapes and HTML entities in a label. */
function label(text: string): string {
  return `"${printable(shortened(text, LONGEST_LABEL)).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"`;
}
