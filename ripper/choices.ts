import type { Offer } from '../src/model/action.ts';
import { groupBy } from '../src/model/collections.ts';

/** Pickers without ARIA roles draw their days and options as plain text. */
const CHOICE = /^(option|text|box|gridcell|radio|menuitemradio|treeitem)\b/;

/** Whether the offer may be one value among others, as an option or a day is. A command is not. */
export function mayBeChoice({ action, guess }: Offer): boolean {
  return action.gesture === 'click' && !guess && CHOICE.test(action.widget ?? '');
}

/** Among what a picker has just brought up, the first value: a declared option, or one of the longest run. */
export function firstChoice(revealed: readonly Offer[]): Offer | undefined {
  const choices = revealed.filter(mayBeChoice);
  const size = (run: Offer[]): number => run.reduce((sum, { rows }) => sum + rows.length, 0);
  const [longest] = [...groupBy(choices, ({ family }) => family).values()].sort((a, b) => size(b) - size(a));
  const isDay = ({ action }: Offer): boolean => /^\w+ "[#\d]+"/.test(action.widget ?? '');
  return choices.find(({ action }) => action.widget?.startsWith('option')) ?? choices.find(isDay) ?? longest?.[0];
}
