import type { GestureDefinition } from './definition.ts';
import { listensForOtherClick } from './shared.ts';

export const doubleClick: GestureDefinition = {
  rank: 60,
  pointer: 'clicks',
  includes: 'click',
  domEvents: ['DoubleClick'],
  words: (widget) => `double-click ${widget}`,
  perform: ({ mouse, target }) => mouse.click(target.point, { clicks: 2 }),
  onWidget: {
    offers: (widget) => (listensForOtherClick(widget, doubleClick) ? [{ speculative: true }] : []),
    spec: ({ locator, options, position }) => [`${locator}.dblclick(${options({ position })})`],
  },
};
