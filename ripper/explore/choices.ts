import type { AvailableAction } from '../../src/model/action.ts';
import { groupBy } from '../../src/model/collections.ts';
import { hasRole, identityOf } from '../../src/model/identity.ts';
import type { State } from '../../src/model/state.ts';
import { indexOfWidget } from '../../src/model/state.ts';

/** Pickers without ARIA roles draw their days and options as plain text. */
const CHOICES = ['option', 'text', 'box', 'gridcell', 'radio', 'menuitemradio', 'treeitem'];

/** So many values of one picker are all tried and combined. */
const FEW = { choices: 6, buttons: 16 };

/** Whether the action may choose one value among others, as an option or a day is. A command is not. */
function mayBeChoice(available: AvailableAction): boolean {
  return available.action.gesture === 'click' && !available.speculative && hasRole(available, ...CHOICES);
}

/** A palette of characters or emoji has buttons, but many more of them than a menu has. */
export function mayBeValueOfPicker(available: AvailableAction, siblings: number): boolean {
  const isButton = available.action.gesture === 'click' && hasRole(available, 'button');
  return mayBeChoice(available) ? siblings > FEW.choices : isButton && siblings > FEW.buttons;
}

/** Among what a picker has just brought up, the first value: a declared option, or one of the longest run. */
export function firstChoice(revealed: readonly AvailableAction[], state: State): AvailableAction | undefined {
  // An empty field has its blank option chosen already.
  const isChosen = ({ action }: AvailableAction): boolean =>
    state[indexOfWidget(state, action.widget ?? '')]?.selected === 'true';
  const all = revealed.filter(mayBeChoice);
  const choices = all.every(isChosen) ? all : all.filter((choice) => !isChosen(choice));
  const size = (run: AvailableAction[]): number => run.reduce((sum, { rows }) => sum + rows.length, 0);
  const [longest] = [...groupBy(choices, ({ family }) => family).values()].sort((a, b) => size(b) - size(a));
  const isDay = (choice: AvailableAction): boolean => /^[#\d]+$/.test(identityOf(choice).name ?? '');
  return choices.find((choice) => hasRole(choice, 'option')) ?? choices.find(isDay) ?? longest?.[0];
}
