import { isElement } from '../tree.ts';
import { tidy } from '../widgets/names.ts';

const MOST = { messages: 10, characters: 200, changedNodes: 200 };

const changed = new Set<Node>();
const seen = new Set<string>();

export function noteChanged(node: Node): void {
  if (changed.size < MOST.changedNodes) changed.add(node);
}

export function forgetMessages(): void {
  changed.clear();
  seen.clear();
}

/** Reads what has changed, at a moment that lasts long enough for a user to read it too. */
export function glance(): void {
  for (const node of changed) {
    const element = isElement(node) ? node : node.parentElement;
    if (!element?.checkVisibility({ visibilityProperty: true }) || element.childElementCount > 5) continue;
    const text = tidy((element as HTMLElement).innerText ?? '');
    if (text && text.length <= MOST.characters && seen.size < MOST.messages) seen.add(text);
  }
  changed.clear();
}

/** What was glanced at in this step, and is on the page neither before it nor after it. */
export function briefMessages(lastingText: () => string): string[] {
  if (seen.size === 0) return [];
  const shown = lastingText();
  // Neighbours may be drawn with no space between them, so words are cut at any sign.
  return [...seen].filter((text) => !(text.match(/[\p{L}\p{N}]+/gu) ?? [text]).every((word) => shown.includes(word)));
}
