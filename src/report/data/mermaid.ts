import type { GuiEvent, InteractionGraph, Model } from '../../model/gui.ts';
import { shortened } from '../../model/text.ts';
import { indented, printable } from '../words.ts';
import { byWindow, type Cluster, edgeCounts, eventsOf, type GraphName, nodeNamer } from './event-graph.ts';

/** Mermaid refuses to draw more. */
const MOST_EDGES = 500;
const LONGEST_LABEL = 80;

/** The graph as a flowchart. Structural events are rounded. Too many edges are counted between windows instead. */
export function mermaidOf(model: Model, graph: InteractionGraph, which: GraphName): string {
  const events = eventsOf(model, graph, which);
  const windows = byWindow(events);
  const nameOf = nodeNamer(events);
  const node = ({ id, kind }: GuiEvent): string =>
    nameOf(id) + (kind === 'structural' ? `([${label(id)}])` : `[${label(id)}]`);
  const subgraphs = windows.flatMap((window, index) => [
    `subgraph w${index} [${label(window.name)}]`,
    ...indented(window.events.map(node)),
    'end',
  ]);
  const edges = events.flatMap(({ id, follows }) => follows.map((next) => `${nameOf(id)} --> ${nameOf(next)}`));
  const drawn = edges.length > MOST_EDGES ? edgesBetween(windows) : edges;
  return ['flowchart LR', ...indented([...subgraphs, ...drawn]), ''].join('\n');
}

function edgesBetween(windows: readonly Cluster[]): string[] {
  const links = windows
    .flatMap(({ events }, from) => edgeCounts(events, windows).map((count, to) => ({ from, to, count })))
    .filter(({ from, to, count }) => from !== to && count > 0)
    .sort((one, other) => other.count - one.count);
  const kept = links.slice(0, MOST_EDGES);
  return [
    `%% Edges are counted between windows: ${kept.length} of ${links.length} links, the heaviest first.`,
    ...kept.map(({ from, to, count }) => `w${from} -->|${count}| w${to}`),
  ];
}

/** A label may hold HTML, Markdown, formulas and icons, and "direction TB" is obeyed even between quotes. */
function label(text: string): string {
  const plain = printable(shortened(text, LONGEST_LABEL)).replace(
    /[^\p{L}\p{N} ]|(?<=direction) /gu,
    (character) => `#${character.codePointAt(0)};`,
  );
  return `"${plain || ' '}"`;
}
