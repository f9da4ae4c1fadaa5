import type { VNode } from 'preact';
import { groupBy } from '../../../model/collections.ts';
import type { GuiEvent } from '../../../model/gui.ts';
import type { Cluster } from '../../data/event-graph.ts';
import { rove } from '../parts/roving.ts';
import { EventName } from './event-name.tsx';

/** A card with more events is split by what uncovers them: one unnamed window may hold all of an app's menus. */
const MOST_UNSPLIT = 16;

interface Props {
  clusters: readonly Cluster[];
  event?: GuiEvent;
  linkOf: (id: string) => string;
}

/** Each cluster's events by name. Those that can follow the picked one stand out. */
export function Cards({ clusters, event, linkOf }: Props): VNode {
  if (clusters.length === 0) return <p class="empty">No event matches.</p>;
  const followers = new Set(event?.follows);
  const home = clusters.find(({ events }) => event && events.includes(event));
  const tabStop = { cluster: home ?? clusters[0], event: home ? event : clusters[0]?.events[0] };
  const chip = (cluster: Cluster, each: GuiEvent): VNode => (
    <a
      key={each.id}
      href={linkOf(each.id)}
      class={`chip ${each.kind}${followers.has(each.id) ? ' follows' : ''}`}
      aria-current={each === event}
      tabIndex={cluster === tabStop.cluster && each === tabStop.event ? 0 : -1}
      title={each.id}
    >
      <EventName event={each} within={cluster.name} />
    </a>
  );
  return (
    <fieldset class="cards" aria-label="Events" onKeyDown={rove}>
      {clusters.map((cluster, index) => (
        <div key={index} class="panel">
          <h3>{cluster.name}</h3>
          {shelvesOf(cluster).map(([caption, events]) => (
            <div key={caption} class="shelf">
              {caption && <p class="muted">{caption}</p>}
              <div class="chips">{events.map((each) => chip(cluster, each))}</div>
            </div>
          ))}
        </div>
      ))}
    </fieldset>
  );
}

function shelvesOf({ events }: Cluster): [caption: string, events: GuiEvent[]][] {
  if (events.length <= MOST_UNSPLIT) return [['', events]];
  return [...groupBy(events, ({ path }) => (path.length > 0 ? `after ${path.at(-1)}` : 'at the start'))];
}
