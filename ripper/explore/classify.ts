import type { AvailableAction } from '../../src/model/action.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import type { GuiEvent } from '../../src/model/gui.ts';
import { indexOfWidget } from '../../src/model/state.ts';
import type { View } from '../../src/model/view.ts';
import type { ModelBuilder } from './model-builder.ts';
import type { Probe } from './probe.ts';
import { changeBetween, changesContent, onlyReveals, type StepEffect } from './step-effect.ts';

/** An event is structural only on good evidence. When in doubt it stays in the EIG. */
export function kindOf(probe: Probe, modelBuilder: ModelBuilder): GuiEvent['kind'] {
  const { before, after, event } = probe;
  if (after.observation.state.length === 0 || (hasWayOn(before) && !hasWayOn(after))) return 'terminal';
  const change = changeBetween(before, after);
  const { gesture, widget } = event.available.action;
  // The only key on a widget that is not speculative is its access key, with which the browser clicks it.
  if (gesture === 'key' && widget && !event.available.speculative) return 'alike';
  if (gesture === 'visit') return 'structural';
  if (!onlyReveals(change) || change.added.length === 0) return 'system';
  if (gesture === 'hover' || gesture === 'scroll') return 'structural';
  const revealed = [...modelBuilder.actionsOf(after)]
    .filter(
      ([id, { action, access }]) => action.widget && access !== 'covered' && !modelBuilder.actionsOf(before).has(id),
    )
    .map(([, available]) => available);
  const { state } = after.observation;
  const expands = state[indexOfWidget(state, widget ?? '')]?.expanded === 'true';
  const opensWindow = revealed.some(({ container }) => container && container.name !== event.available.container?.name);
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
  const { available } = probe.event;
  if (!hasEffect(available, change)) return false;
  const touched = touchedBy(change);
  return !kept.some((other) => {
    const { action } = other.event.available;
    const clicksSameWidget = action.gesture === 'click' && action.widget === available.action.widget;
    if (!clicksSameWidget && !sameOutcome(probe, other)) return false;
    const touchedByOther = touchedBy(changeBetween(other.before, other.after));
    // Enter and Escape have handlers of their own, however alike they end. Tab only leaves, as any click does.
    const hasOwnHandler = available.action.gesture === 'key' && available.action.value !== 'Tab';
    return !hasOwnHandler && [...touched].every((place) => touchedByOther.has(place));
  });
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
  const [a, b] = [first.after.observation.state, second.after.observation.state];
  return a.length === b.length && a.every((widget, index) => widget === b[index]);
}
