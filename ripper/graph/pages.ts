import type { GuiEvent } from '../../src/model/gui.ts';
import { hasRole } from '../../src/model/identity.ts';

/** Tells the page on which each event was found, also for one in a menu or a dialog. The start page has no name. */
export function pagesOf(events: readonly GuiEvent[]): (event: Pick<GuiEvent, 'path'>) => string {
  const destinations = new Map(events.map(({ id, leadsTo }) => [id, leadsTo]));
  return ({ path }): string => path.map((id) => destinations.get(id)).findLast(Boolean) ?? '';
}

export function isTab({ gesture, widget }: Pick<GuiEvent, 'gesture' | 'widget'>): boolean {
  return gesture === 'click' && hasRole(widget, 'tab');
}

/** Whether the event only leads elsewhere: into a menu, a dialog or a tab, or to another page. */
export function isMove(event: Pick<GuiEvent, 'kind' | 'leadsTo' | 'gesture' | 'widget'>): boolean {
  return event.kind === 'structural' || event.leadsTo !== undefined || event.gesture === 'back' || isTab(event);
}
