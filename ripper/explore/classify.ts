import type { AvailableAction } from '../../src/model/action.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import type { GuiEvent } from '../../src/model/gui.ts';
import { hasRole } from '../../src/model/identity.ts';
import { indexOfWidget, steadyOf } from '../../src/model/state.ts';
import { routeOf } from '../../src/model/template.ts';
import type { View } from '../../src/model/view.ts';
import { ESCAPE } from './actor.ts';
import { pathOf } from './known-routes.ts';
import type { ModelBuilder } from './model-builder.ts';
import { changeBetween, changesContent, onlyReveals, type StepEffect, sendsWrite } from './step-effect.ts';

/** The first try of an action. */
export interface Probe {
  id: string;
  available: AvailableAction;
  before: View;
  after: View;
  /** The view before the step that came before it. */
  earlier?: View;
}

/** The route of the page that the step went on to, if it did no more than that. */
export function destinationOf({ available, before, after }: Probe): string | undefined {
  const [from, to] = [before, after].map(({ observation }) => routeOf(observation.state[0]?.url ?? ''));
  const { gesture } = available.action;
  // A button may act on data that the page keeps in memory, and a link has said where it leads.
  const onlyLeads = gesture === 'visit' || (gesture === 'click' && !hasRole(available, 'button'));
  const isElsewhere = available.leadsTo !== undefined || pathOf(from ?? '') !== pathOf(to ?? '');
  return onlyLeads && isElsewhere && !sendsWrite(changeBetween(before, after)) ? to : undefined;
}

/** An event is structural only on good evidence. When in doubt it stays in the EIG. */
export function kindOf(probe: Probe, modelBuilder: ModelBuilder): GuiEvent['kind'] {
  const { before, after, available: own } = probe;
  if (after.observation.state.length === 0 || (hasWayOn(before) && !hasWayOn(after))) return 'terminal';
  const change = changeBetween(before, after);
  const { gesture, widget } = own.action;
  // The only key on a widget that is not speculative is its access key, with which the browser clicks it.
  if (gesture === 'key' && widget && !own.speculative) return 'alike';
  if (gesture === 'visit' || (probe.id === ESCAPE && change.removed.length > 0 && !sendsWrite(change)))
    return 'structural';
  if (!onlyReveals(change) || change.added.length === 0) return 'system';
  if (gesture === 'hover' || gesture === 'scroll') return 'structural';
  const revealed = [...modelBuilder.actionsOf(after)]
    .filter(
      ([id, { action, access }]) => action.widget && access !== 'covered' && !modelBuilder.actionsOf(before).has(id),
    )
    .map(([, available]) => available);
  const { state } = after.observation;
  const expands = state[indexOfWidget(state, widget ?? '')]?.expanded === 'true';
  const opensWindow = revealed.some(({ container }) => container && container.name !== own.container?.name);
  const points = gesture === 'click' || gesture === 'right-click' || gesture === 'key';
  return points && revealed.length > 0 && (expands || opensWindow || gesture === 'right-click')
    ? 'structural'
    : 'system';
}

/** Reloading is no way on: it begins another test. */
function hasWayOn({ actions }: View): boolean {
  return actions.some(
    ({ action: { gesture, widget, value }, access }) =>
      access !== 'disabled' &&
      gesture !== 'reload' &&
      gesture !== 'visit' &&
      (widget !== undefined || value !== 'Escape'),
  );
}

/** Whether a speculative action had an effect that no plainer gesture from the same state has. */
export function isWorthKeeping(probe: Probe, kept: readonly Probe[]): boolean {
  const change = changeBetween(probe.before, probe.after);
  const { available } = probe;
  if (!hasEffect(available, change) || onlyCloses(probe, change)) return false;
  const touched = touchedBy(change);
  return !kept.some((other) => {
    const { action } = other.available;
    const clicksSameWidget = action.gesture === 'click' && action.widget === available.action.widget;
    if (!clicksSameWidget && !sameOutcome(probe, other)) return false;
    const touchedByOther = touchedBy(changeBetween(other.before, other.after));
    // Enter and Escape have handlers of their own, however alike they end. Tab only leaves, as any click does.
    const hasOwnHandler = available.action.gesture === 'key' && available.action.value !== 'Tab';
    return !hasOwnHandler && [...touched].every((place) => touchedByOther.has(place));
  });
}

/** What the step before has opened closes on any press outside it, which says nothing of the widget that was pressed. */
function onlyCloses({ available: { action }, earlier }: Probe, change: StepEffect): boolean {
  const wasThere = (id: string): boolean => indexOfWidget(earlier?.observation.state ?? [], id) >= 0;
  const isOutside = action.widget !== undefined && wasThere(action.widget);
  return (
    isOutside &&
    change.removed.length > 0 &&
    !changesContent({ ...change, removed: change.removed.filter(({ id }) => wasThere(id)) })
  );
}

function hasEffect({ action, form }: AvailableAction, change: StepEffect): boolean {
  // Staying on a button, or clicking into a field, is worth an event only for the controls that it brings up.
  if (action.stay || (action.gesture === 'click' && form))
    return change.added.some(({ role }) => role !== 'text' && role !== 'box');
  // Escape closes a dialog from any of its fields, and is an event of the page already.
  if (action.value === 'Escape' && action.widget && change.removed.some(({ role }) => role === 'dialog')) return false;
  if (action.gesture === 'hover') {
    return (
      change.added.length + change.effects.length > 0 ||
      change.crashed ||
      change.altered.some(({ text }) => text !== undefined)
    );
  }
  // A popup closes on any press outside it, which says nothing of the widget that was pressed.
  const onlyRemoves = !changesContent({ ...change, removed: [] }) && change.removed.length > 0;
  const { pointer } = GESTURES[action.gesture];
  const isOtherPress = action.gesture !== 'click' && (pointer === 'clicks' || pointer === 'drags');
  if (onlyRemoves && isOtherPress) return change.removed.some(({ id }) => id === action.widget);
  // A key moves the focus, and with it some styles.
  return changesContent(change) || (change.restyled.length > 0 && action.gesture !== 'key');
}

function touchedBy({ added, removed, altered, restyled, effects, crashed }: StepEffect): Set<string> {
  return new Set([
    ...[added, removed, altered, restyled].flat().map(({ place }) => place),
    ...effects.map(({ name }) => name ?? ''),
    ...(crashed ? ['crash'] : []),
  ]);
}

function sameOutcome(first: Probe, second: Probe): boolean {
  const [a = [], b = []] = [first, second].map(({ after }) => after.observation.state.map(steadyOf));
  return a.length === b.length && a.every((widget, index) => widget === b[index]);
}
