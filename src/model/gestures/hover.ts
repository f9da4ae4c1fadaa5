import type { GestureDefinition } from './definition.ts';
import type { WidgetClues } from './offer.ts';

export const hover: GestureDefinition = {
  rank: 80,
  pointer: 'hovers',
  domEvents: ['MouseEnter', 'MouseOver', 'PointerEnter', 'PointerOver'],
  words: (widget) => `hover over ${widget}`,
  perform: ({ mouse, target }) => mouse.move(target.point),
  onWidget: {
    offers: (widget) => (mayReact(widget) ? [{ speculative: true }] : []),
    spec: ({ locator, options, position }) => [`${locator}.hover(${options({ position })})`],
  },
};

function mayReact(widget: WidgetClues): boolean {
  if (widget.kind !== 'other' || !widget.takesPointer) return false;
  return widget.opensOnHover() || widget.listenerFor(hover) !== undefined;
}
