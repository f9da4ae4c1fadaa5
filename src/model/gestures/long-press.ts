import { HORIZON_MS } from '../time.ts';
import type { GestureDefinition } from './definition.ts';

const HELPER = `async function holdFinger(on: import('@playwright/test').Locator) {
  const [pointer, changedTouches] = [{ pointerType: 'touch', isPrimary: true }, [{ identifier: 0 }]];
  await on.dispatchEvent('pointerdown', pointer);
  await on.dispatchEvent('touchstart', { touches: changedTouches, targetTouches: changedTouches, changedTouches });
  await on.evaluate(() => new Promise((resolve) => setTimeout(resolve, ${HORIZON_MS})));
  await on.dispatchEvent('pointerup', pointer);
  await on.dispatchEvent('touchend', { changedTouches });
}`;

export const longPress: GestureDefinition = {
  rank: 75,
  pointer: 'clicks',
  includes: 'click',
  domEvents: ['MouseDown', 'PointerDown', 'TouchStart'],
  specHelper: HELPER,
  words: (widget) => `long-press ${widget}`,
  perform: ({ mouse, target, runTimers }) => mouse.hold(target.point, runTimers),
  onWidget: {
    offers: (widget) =>
      widget.kind === 'other' && widget.takesPointer && widget.listenerFor(longPress) === 'own' && !widget.isDrawing()
        ? [{ speculative: true }]
        : [],
    spec: ({ locator, options, position, hasTouch }) => [
      hasTouch ? `holdFinger(${locator})` : `${locator}.click(${options({ position, delay: HORIZON_MS })})`,
    ],
  },
};
