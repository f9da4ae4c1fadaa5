import type { Typing } from '../stored-settings.ts';
import type { Performance } from './input.ts';
import type { Heard, WidgetClues } from './offer.ts';
import type { WidgetSpec } from './spec.ts';

/** Controls that stand for an item, which apps let users open or ask about. */
const ITEM_ROLES = new Set(['treeitem', 'option', 'tab']);
const MOST_KEYSTROKES = 64;

/** Whether a second kind of click is worth trying. A delegated listener is seldom there for a plain control. */
export function listensForOtherClick(widget: WidgetClues, gesture: Heard): boolean {
  if (!widget.takesPointer) return false;
  const listener = widget.listenerFor(gesture);
  return listener === 'own' || (listener !== undefined && (!widget.isControl || ITEM_ROLES.has(widget.role)));
}

/** Puts the step's value in place of what the field holds. */
export async function replaceText({ target, keyboard, value, typing }: Performance): Promise<void> {
  if (target.field === 'picked') return void (await target.pick(value));
  await target.focus();
  if (target.field === 'filled') await keyboard.selectAll();
  const characters = [...value];
  if (characters.length === 0) return target.field === 'empty' ? undefined : keyboard.press('Backspace');
  // No user types a text of this length key by key. It is pasted, up to its end.
  const pasted = characters.splice(0, Math.max(0, characters.length - keystrokesFor(value, typing)));
  if (pasted.length > 0) await keyboard.insert(pasted.join(''));
  await keyboard.type(characters);
}

function keystrokesFor(value: string, typing: Typing): number {
  if (typing === 'each-key') return MOST_KEYSTROKES;
  return /[ -~]$/.test(value) ? 1 : 0;
}

/** A click into a field leaves the caret at its end, and opens its picker. */
export function clickIntoField({ locator, facts }: WidgetSpec): string[] {
  return facts?.takesText && !facts.isFocused ? [`${locator}.click()`] : [];
}
