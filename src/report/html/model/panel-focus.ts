import { useLayoutEffect } from 'preact/hooks';

const CLEARANCE = 8;

/** Keeps the focus in sight, and in the view, as the panel goes from one event to another. */
export function usePanelFocus(panel: { readonly current: HTMLElement | null }, id: string): void {
  useLayoutEffect(() => {
    const aside = panel.current;
    if (!aside || !id) return;
    aside.scrollTop = 0;
    // The link that was followed has gone with the last event's panel.
    if (document.activeElement === document.body) aside.querySelector('h2')?.focus({ preventScroll: true });
    else uncoverFocus(aside);

    // Scrolling under a mouse button that is down would lose its click.
    const follow = (): void => {
      if (document.activeElement?.matches(':focus-visible')) uncoverFocus(aside);
    };
    addEventListener('focusin', follow);
    return () => removeEventListener('focusin', follow);
  }, [panel, id]);
}

/** In a narrow window the panel lies over the foot of the page, which the browser takes to be in sight. */
function uncoverFocus(panel: HTMLElement): void {
  const focused = document.activeElement;
  const drawing = focused?.closest('.drawing');
  if (!focused || !drawing) return;
  focused.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  const [own, cover] = [focused.getBoundingClientRect(), panel.getBoundingClientRect()];
  const isBeside = drawing.getBoundingClientRect().right <= cover.left;
  if (!isBeside && own.bottom + CLEARANCE > cover.top) scrollBy(0, own.bottom + CLEARANCE - cover.top);
}
