import { TAB_STOP } from '../properties/shared/screen.ts';
import type { GestureDefinition } from './definition.ts';

const MOST_STOPS = 24;

const HELPER = `async function tabFrom(start: import('@playwright/test').Locator, key: string) {
  await start.focus();
  for (let stop = 1; stop <= ${MOST_STOPS}; stop++) {
    await start.page().keyboard.press(key);
    const isBack = await start.evaluate((first, number) => {
      let focused = first.ownerDocument.activeElement;
      while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
      if (focused && focused !== first && !('${TAB_STOP}' in focused)) Reflect.set(focused, '${TAB_STOP}', number);
      return focused === first && number > 1;
    }, stop);
    if (isBack) break;
  }
  await start.focus();
}`;

/** Presses Tab or Shift+Tab until the focus comes round. One step thus shows a window's order, and whether a dialog keeps the focus. */
export const tab: GestureDefinition = {
  rank: 95,
  pointer: 'unused',
  isCheck: true,
  specHelper: HELPER,
  words: (widget, value) => `press ${value} through the controls from ${widget}`,
  async perform({ target, keyboard, value }) {
    const isBackward = value !== 'Tab';
    await target.enter();
    for (let stop = 0; !(await target.noteTabStop(isBackward)) && stop < MOST_STOPS; stop++)
      await keyboard.press(value);
    // Where a round is cut short, it would end elsewhere in a build with one more control.
    await target.enter();
  },
  onWidget: {
    offers(widget) {
      if (!widget.isFirstTabStop()) return [];
      return (widget.isInDialog() ? ['Tab', 'Shift+Tab'] : ['Tab']).map((value) => ({ value, speculative: true }));
    },
    spec: ({ locator, value }) => [`tabFrom(${locator}, ${value})`],
  },
};
