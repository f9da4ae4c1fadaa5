import type { GestureDefinition } from './definition.ts';

/** One notch. */
const PIXELS = 120;

export const wheel: GestureDefinition = {
  rank: 105,
  pointer: 'clicks',
  domEvents: ['Wheel'],
  words: (widget, value) => `turn the wheel ${value} over ${widget}`,
  async perform({ mouse, target, value, awaitFrame }) {
    await mouse.wheel(target.point, value === 'up' ? -PIXELS : PIXELS);
    await awaitFrame();
    await mouse.leave();
  },
  onWidget: {
    offers: (widget) =>
      widget.speaksForListener(wheel) ? ['down', 'up'].map((value) => ({ value, speculative: true })) : [],
    spec: ({ locator, options, position, value }) => [
      `${locator}.hover(${options({ position })})`,
      `${locator}.page().mouse.wheel(0, ${value === "'up'" ? -PIXELS : PIXELS})`,
    ],
  },
};
