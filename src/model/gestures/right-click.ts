import type { GestureDefinition } from './definition.ts';
import type { WidgetClues } from './offer.ts';
import { listensForOtherClick } from './shared.ts';

export const rightClick: GestureDefinition = {
  rank: 70,
  pointer: 'clicks',
  domEvents: ['ContextMenu'],
  words: (widget) => `right-click ${widget}`,
  perform: ({ mouse, target, stay }) => mouse.click(target.point, { button: 'right', stay }),
  onWidget: {
    offers: (widget) => (mayHaveOwnMenu(widget) ? [{ speculative: true }] : []),
    spec: ({ locator, options, position }) => [`${locator}.click(${options({ button: "'right'", position })})`],
  },
};

function mayHaveOwnMenu(widget: WidgetClues): boolean {
  if (widget.kind === 'text field') return widget.isRichText() && widget.listenerFor(rightClick) !== undefined;
  return widget.kind === 'other' && listensForOtherClick(widget, rightClick);
}
