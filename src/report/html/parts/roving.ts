import { replaceRoute } from '../route.ts';

const MOVES: Record<string, (at: number, last: number) => number> = {
  ArrowDown: (at) => at + 1,
  ArrowRight: (at) => at + 1,
  ArrowUp: (at) => at - 1,
  ArrowLeft: (at) => at - 1,
  Home: () => 0,
  End: (_, last) => last,
};

/** A roving tabindex: a list is one stop for Tab, and the arrow keys move through its items and pick them. */
export function rove(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const move = MOVES[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>('[tabindex]')];
  const at = items.indexOf(event.target as HTMLElement);
  const next = items[move(at, items.length - 1)];
  if (!next || next === event.target) return;
  next.focus();
  if (next instanceof HTMLAnchorElement) replaceRoute(next.href);
  else next.click();
}
