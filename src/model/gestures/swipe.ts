import type { GestureDefinition } from './definition.ts';

const PIXELS = 160;

const HELPER = `async function swipe(on: import('@playwright/test').Locator, pixels: number) {
  await on.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await on.boundingBox()) ?? {};
  const at = (share: number) => [{ x: x + width / 2 + pixels * share, y: y + height / 2 }];
  // Playwright has a tap, and no other touch.
  const session = await on.page().context().newCDPSession(on.page());
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (const share of [0.25, 0.5, 1]) await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(share) });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}`;

export const swipe: GestureDefinition = {
  rank: 115,
  pointer: 'drags',
  needsTouch: true,
  domEvents: ['TouchStart', 'TouchMove'],
  specHelper: HELPER,
  words: (widget, value) => `swipe ${value} on ${widget}`,
  async perform({ mouse, target: { point }, value, awaitFrame }) {
    await mouse.swipe(point, { x: point.x + (value === 'left' ? -PIXELS : PIXELS), y: point.y }, awaitFrame);
    await awaitFrame();
  },
  onWidget: {
    // A button listens for touches to draw its ripple.
    offers: (widget) =>
      widget.speaksForListener(swipe) && !(widget.isControl && widget.listenerFor(swipe) === 'own')
        ? ['left', 'right'].map((value) => ({ value, speculative: true }))
        : [],
    spec: ({ locator, value }) => [`swipe(${locator}, ${value === "'left'" ? -PIXELS : PIXELS})`],
  },
};
