import { pagesOf } from '../../../../ripper/graph/pages.ts';
import { groupBy } from '../../../model/collections.ts';
import type { Group, GuiEvent, Model } from '../../../model/gui.ts';
import { byWindow, type Cluster } from '../../data/event-graph.ts';

export type Clustering = 'page' | 'window' | 'group';

/** The first is the default. An app of one page is better told apart by its dialogs and menus. */
export function clusteringsOf(model: Model): [Clustering, ...Clustering[]] {
  return byPage(model.events, model).length > 1 ? ['page', 'window', 'group'] : ['window', 'group'];
}

export function clustersOf(events: readonly GuiEvent[], model: Model, clustering: Clustering): Cluster[] {
  if (clustering === 'page') return byPage(events, model);
  return clustering === 'window' ? byWindow(events) : byGroup(events, model.groups);
}

/** Dialogs, menus and the bars that pages share go with the page on which they were found. */
function byPage(events: readonly GuiEvent[], model: Model): Cluster[] {
  const [start = '/', ...others] = model.windows.filter(({ kind }) => kind === 'page').map(({ name }) => name);
  const foundOn = pagesOf(model.events);
  const pages = groupBy(events, (event) => (others.includes(event.window) ? event.window : foundOn(event) || start));
  return [...pages].map(([name, members]) => ({ name, events: members }));
}

function byGroup(events: readonly GuiEvent[], groups: readonly Group[]): Cluster[] {
  const grouped = new Set(groups.flatMap((group) => group.events));
  return [
    ...groups.map(({ name, events: ids }) => ({ name, events: events.filter(({ id }) => ids.includes(id)) })),
    { name: 'In no group', events: events.filter(({ id }) => !grouped.has(id)) },
  ].filter((cluster) => cluster.events.length > 0);
}
