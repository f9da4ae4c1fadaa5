import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { GuiEvent } from '../../../model/gui.ts';
import { counted } from '../../../model/text.ts';
import type { Cluster } from '../../data/event-graph.ts';
import { firstFew } from '../../words.ts';
import { Diagram, placed } from './diagram.tsx';
import { EventName } from './event-name.tsx';
import { sketchOfEvents } from './event-sketch.ts';
import { layOut } from './layout.ts';

/** A graph with more events is drawn one cluster at a time. */
const MOST_AT_ONCE = 16;
/** More arrows could not be told apart. The nodes in which they would end are still tinted. */
const MOST_ARROWS = 10;
const MOST_IN_TITLE = 12;

interface Props {
  /** Those of the graph that is shown. */
  events: readonly GuiEvent[];
  clusters: readonly Cluster[];
  /** The picked cluster, or that of the picked event. */
  home?: Cluster;
  event?: GuiEvent;
  linkOf: (id: string) => string;
}

/** The graph itself, with events for nodes. Over them go the edges of the picked one. */
export function EventDiagram({ events, clusters, home, event, linkOf }: Props): VNode {
  const only = events.length > MOST_AT_ONCE ? (home ?? clusters[0]) : undefined;
  const sketch = useMemo(
    () => sketchOfEvents(only ? [only] : clusters, events, event),
    [only, clusters, events, event],
  );
  const layout = useMemo(() => layOut(sketch), [sketch]);
  const nodes = layout.nodes.flatMap(({ subject, box }) => (subject ? { ...subject, box } : []));
  const origin = nodes.find((node) => node.events[0] === event);
  const followers = new Set(event?.follows);
  const targets = nodes.filter((node) => node.events.some(({ id }) => followers.has(id)));
  const tabStop = origin ?? nodes.find((node) => node.events.length === 1);
  const subject = only ? `The ${counted(only.events.length, 'event')} of ${only.name}` : 'All events';
  const edges = sketch.isWhole
    ? 'the edges between them'
    : 'the shortest way to each. Pick one to see what can follow it';
  return (
    <Diagram
      label="Event graph"
      caption={`${subject}, with ${edges}.`}
      layout={layout}
      origin={origin?.box}
      targets={targets.length <= MOST_ARROWS ? targets.map(({ box }) => box) : []}
    >
      {nodes.map((node) => {
        const [first, ...rest] = node.events;
        const classes = `node chip${targets.includes(node) ? ' follows' : ''}`;
        const ids = node.events.map(({ id }) => id);
        return first && rest.length === 0 ? (
          <a
            key={first.id}
            href={linkOf(first.id)}
            class={`${classes} ${first.kind}`}
            style={placed(node.box)}
            title={first.id}
            aria-current={node === origin}
            tabIndex={node === tabStop ? 0 : -1}
          >
            <EventName event={first} within={node.within} />
          </a>
        ) : (
          <span
            key={ids[0]}
            class={`${classes} bundle`}
            style={placed(node.box)}
            title={firstFew(ids, MOST_IN_TITLE).join('\n')}
          >
            {counted(ids.length, 'event')}
          </span>
        );
      })}
    </Diagram>
  );
}
