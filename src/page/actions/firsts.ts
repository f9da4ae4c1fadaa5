import { uniqBy } from 'es-toolkit/array';
import { groupBy } from '../../model/collections.ts';
import { dialogOf } from '../widgets/ancestry.ts';
import type { Identified } from '../widgets/identity.ts';
import { CONTROL_ROLES } from '../widgets/roles.ts';

/** The widgets from which the keyboard sets out. */
export interface Firsts {
  tabStops: ReadonlySet<Identified>;
  items: ReadonlySet<Identified>;
}

/** The first tab stop of each dialog, of the page's own content and of the bars that pages share; and each list's first item. */
export function firstsAmong(widgets: readonly Identified[]): Firsts {
  const controls = widgets.filter(
    ({ role, properties, content }) => CONTROL_ROLES.has(role) && !content && properties.enabled !== 'false',
  );
  const stops = controls.filter(({ element }) => (element as HTMLElement).tabIndex >= 0);
  const lists = [...groupBy(controls, ({ ancestry }) => ancestry.container).values()];
  return {
    tabStops: new Set(uniqBy(stops, (stop) => dialogOf(stop) ?? stop.ancestry.shared)),
    items: new Set(lists.flatMap((members) => uniqBy(members, ({ role }) => role))),
  };
}
