import { partition } from 'es-toolkit/array';
import { indexOfWidget } from '../../src/model/state.ts';
import { isTab } from '../graph/pages.ts';
import type { History } from './history.ts';
import type { ModelBuilder } from './model-builder.ts';

/** So many tabs, and so many menus and dialogs, are all opened again after a change. Of more, they take turns. */
const FEW = 3;

/** The other tabs, and then the one that is open now. */
export function tabsToVisit(history: History, modelBuilder: ModelBuilder): string[] {
  const view = history.views.at(-1);
  if (!view) return [];
  const { state } = view.observation;
  const tabs = [...modelBuilder.actionsOf(view)].filter(
    ([id, { action }]) => isTab(action) && modelBuilder.open(view, id),
  );
  const [selected, others] = partition(
    tabs,
    ([, { action }]) => state[indexOfWidget(state, action.widget ?? '')]?.selected === 'true',
  );
  return others.length > 0 ? [...inTurn(others, history), ...selected].map(([id]) => id) : [];
}

/** The events that open a menu or a dialog in which the change may show. */
export function windowsToOpen(change: string, history: History, modelBuilder: ModelBuilder): string[] {
  const view = history.views.at(-1);
  if (!view) return [];
  const { window } = modelBuilder.events.get(change) ?? {};
  const openers = modelBuilder.openIds(view).filter((id) => {
    const event = modelBuilder.events.get(id);
    // What all pages share has little to do with a change on one of them.
    const isOwn = modelBuilder.open(view, id)?.route !== undefined || event?.window === window;
    return event?.kind === 'structural' && event.gesture === 'click' && !event.input && !isTab(event) && isOwn;
  });
  return inTurn(openers, history);
}

function inTurn<T>(items: T[], { steps }: History): T[] {
  const turn = steps.length % items.length;
  return items.length > FEW ? items.slice(turn, turn + 1) : items;
}
