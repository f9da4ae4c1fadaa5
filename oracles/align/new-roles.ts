import { isPlacedById, type Widget } from '../../src/model/state.ts';
import { tokenize } from '../text/tokens.ts';

/** Within each of these, a user does the same to one role as to another. */
const USES: Record<string, readonly string[]> = {
  press: ['link', 'button', 'menuitem', 'tab', 'option', 'treeitem'],
  tick: ['checkbox', 'switch', 'radio', 'menuitemcheckbox', 'menuitemradio'],
  fill: ['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider'],
};

/** Shorter words, such as "to" and "the", are in unrelated names too. */
const SHORTEST_WORD = 4;

/** Whether two widgets of different roles may be one. */
export type Clue = (one: Widget, other: Widget) => boolean;

function useOf({ role }: Widget): string | undefined {
  return Object.keys(USES).find((use) => USES[use]?.includes(role));
}

/** A text may have a listener, and so be a control that has no role yet. */
export function mayBeControl(widget: Widget): boolean {
  return !widget.plain && (widget.role === 'text' || useOf(widget) !== undefined);
}

const labelOf = (widget: Widget): string => (widget.name || widget.text || widget.picture || '').toLowerCase();

const areControls: Clue = (one, other) => useOf(one) !== undefined && useOf(other) !== undefined;

const haveOneLabel: Clue = (one, other) => labelOf(one) !== '' && labelOf(one) === labelOf(other);

const haveOneId: Clue = (one, other) => one.place === other.place && isPlacedById(one);

function wordsOf({ name, text }: Widget): string[] {
  return tokenize((name || text || '').toLowerCase()).flatMap((token) => token.text || []);
}

const shareAWord: Clue = (one, other) => {
  const words = new Set(wordsOf(one).filter((word) => word.length >= SHORTEST_WORD));
  return wordsOf(other).some((word) => words.has(word));
};

/** As "Details" and "Show details", but not "Delete row" and "Delete account". */
const oneExtendsOther: Clue = (one, other) => {
  const [fewer = [], more = []] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
};

const haveOneUse: Clue = (one, other) => areControls(one, other) && useOf(one) === useOf(other);

/** Evidence that holds wherever the widget stands, the best first. */
export const CLUES: readonly Clue[] = [
  haveOneId,
  (one, other) => areControls(one, other) && haveOneLabel(one, other),
  (one, other) => (useOf(one) === 'press' || useOf(other) === 'press') && haveOneLabel(one, other),
];

/** The same, but weaker than a widget's position. */
export const WEAK_CLUE: Clue = (one, other) => haveOneUse(one, other) && oneExtendsOther(one, other);

/** Evidence that holds only between the same neighbours. */
export const NEARBY_CLUES: readonly Clue[] = [
  (one, other) => (useOf(one) ?? useOf(other)) !== undefined && shareAWord(one, other),
  haveOneUse,
];
