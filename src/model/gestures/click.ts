import type { GestureDefinition } from './definition.ts';
import type { Offer, WidgetClues } from './offer.ts';

export const click: GestureDefinition = {
  rank: 40,
  pointer: 'clicks',
  domEvents: ['Click', 'MouseDown', 'MouseUp', 'PointerDown', 'PointerUp'],
  words: (widget) => `click ${widget}`,
  perform: ({ mouse, target, stay }) => mouse.click(target.point, { stay }),
  onWidget: {
    offers: clicksOn,
    spec: ({ locator, options, position, hasTouch, timeout }) => [
      `${locator}.${hasTouch ? 'tap' : 'click'}(${options({ position, timeout })})`,
    ],
  },
};

export function clicksOn(widget: WidgetClues): Offer[] {
  // Clicking into a field may open a picker.
  if (widget.kind === 'text field') return [{ speculative: true, input: widget.clickedInput() }];
  if (!widget.takesPointer || widget.kind === 'label') return [];
  const listener = widget.isControl || widget.hasCursor(/pointer/) ? 'own' : widget.listenerFor(click);
  if (!listener) return [];
  const plain: Offer = {
    speculative: listener === 'own' ? undefined : true,
    formRole: widget.submitsForm() ? 'submits' : widget.isUnfilled() ? 'fills' : undefined,
    input: widget.clickedInput(),
  };
  return listener === 'own' && widget.isInHoverZone() ? [plain, { stay: true, speculative: true }] : [plain];
}
