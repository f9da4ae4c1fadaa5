import type { GestureDefinition } from './definition.ts';

const PIXELS = 160;

const HELPER = `async function swipe(on: import('@playwright/test').Locator, pixels: number) {
  await on.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await on.boundingBox()) ?? {};
  for (const [type, share] of [['start', 0], ['move', 0.25], ['move', 0.5], ['move', 1], ['end', 1]] as const) {
    const [across, down] = [x + width / 2 + pixels * share, y + height / 2];
    const changedTouches = [{ identifier: 0, clientX: across, clientY: down, pageX: across, pageY: down, screenX: across, screenY: down }];
    const touches = type === 'end' ? [] : changedTouches;
    await on.dispatchEvent('touch' + type, { touches, targetTouches: touches, changedTouches });
  }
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
