import type { AvailableAction } from '../../src/model/action.ts';
import { groupBy } from '../../src/model/collections.ts';
import { hasRole, identityOf } from '../../src/model/identity.ts';

/** Pickers without ARIA roles draw their days and options as plain text. */
const CHOICES = ['option', 'text', 'box', 'gridcell', 'radio', 'menuitemradio', 'treeitem'];

/** So many values of one picker are all tried and combined. */
const FEW = { choices: 6, buttons: 16 };

/** Whether the action may choose one value among others, as an option or a day is. A command is not. */
function mayBeChoice({ action, speculative }: AvailableAction): boolean {
  return action.gesture === 'click' && !speculative && hasRole(action.widget, ...CHOICES);
}

/** A palette of characters or emoji has buttons, but many more of them than a menu has. */
export function mayBeValueOfPicker(available: AvailableAction, siblings: number): boolean {
  const isButton = available.action.gesture === 'click' && hasRole(available.action.widget, 'button');
  return mayBeChoice(available) ? siblings > FEW.choices : isButton && siblings > FEW.buttons;
}

/** Among what a picker has just brought up, the first value: a declared option, or one of the longest run. */
export function firstChoice(revealed: readonly AvailableAction[]): AvailableAction | undefined {
  const choices = revealed.filter(mayBeChoice);
  const size = (run: AvailableAction[]): number => run.reduce((sum, { rows }) => sum + rows.length, 0);
  const [longest] = [...groupBy(choices, ({ family }) => family).values()].sort((a, b) => size(b) - size(a));
  const isDay = ({ action }: AvailableAction): boolean => /^[#\d]+$/.test(identityOf(action.widget).name ?? '');
  return choices.find(({ action }) => hasRole(action.widget, 'option')) ?? choices.find(isDay) ?? longest?.[0];
}
