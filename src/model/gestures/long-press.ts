import { HORIZON_MS } from '../time.ts';
import type { GestureDefinition } from './definition.ts';

export const longPress: GestureDefinition = {
  rank: 75,
  pointer: 'clicks',
  includes: 'click',
  domEvents: ['MouseDown', 'PointerDown', 'TouchStart'],
  words: (widget) => `long-press ${widget}`,
  perform: ({ mouse, target, runTimers }) => mouse.hold(target.point, runTimers),
  onWidget: {
    offers: (widget) =>
      widget.kind === 'other' && widget.takesPointer && widget.listenerFor(longPress) === 'own' && !widget.isDrawing()
        ? [{ speculative: true }]
        : [],
    spec: ({ locator, options, position }) => [`${locator}.click(${options({ position, delay: HORIZON_MS })})`],
  },
};
