import type { GestureDefinition } from './definition.ts';
import type { Offer, WidgetClues } from './offer.ts';
import type { WidgetSpec } from './spec.ts';

const MOST_TARGETS = 4;
const DRAG_CURSORS = /grab|move|resize|crosshair/;
const SURFACE_ROLES = new Set(['canvas', 'image', 'box', 'slider']);

/** How far the pointer goes in a drag that ends on no widget. */
const STROKE = { x: 60, y: 25 };

/** A library starts a drag on one move of the pointer, and finds its target on a later one. */
const MOVES_IN_SPEC = 5;

export const drag: GestureDefinition = {
  rank: 110,
  pointer: 'drags',
  domEvents: ['MouseDown', 'PointerDown'],
  words: (widget) => `drag ${widget}`,
  async perform({ mouse, target, runTimers }) {
    const { point } = target;
    const stroke = { x: point.x + STROKE.x, y: point.y + STROKE.y };
    const seen = (await target.dropPoint()) ?? stroke;
    await mouse.beginDrag(point, seen === 'out of reach' ? stroke : seen, runTimers);
    // Both ends need not fit on the screen at once: a user scrolls with the button down.
    const to = seen === 'out of reach' ? await target.scrollToDropPoint() : seen;
    await mouse.endDrag(point, to ?? point, runTimers);
    return to ? undefined : 'cannot be dropped there';
  },
  onWidget: {
    offers: dragsOf,
    spec(context) {
      const { locator, onto, options } = context;
      return [
        `${locator}.dragTo(${onto ?? locator}, ${options({ ...(!onto && strokeOptions(context)), steps: MOVES_IN_SPEC })})`,
      ];
    },
  },
};

function dragsOf(widget: WidgetClues): Offer[] {
  if (widget.isNativeField()) return [];
  const { role } = widget;
  const stroke: Offer = { speculative: true };
  const isNative = widget.isDraggable();
  const listener = widget.listenerFor(drag);
  const isSurface =
    SURFACE_ROLES.has(role) &&
    (listener === 'own' || role === 'slider' || (listener !== undefined && (role === 'canvas' || widget.isDrawing())));
  if (!isNative && isSurface && !widget.isInRow()) return [stroke];
  if (!isNative && !widget.hasCursor(DRAG_CURSORS) && !(listener === 'own' && role === 'text')) return [];
  const drops = widget
    .dropTargets()
    .slice(0, MOST_TARGETS)
    .map((onto): Offer => ({ onto, speculative: true }));
  return isNative ? drops : [...drops, stroke];
}

function strokeOptions({ facts, options }: WidgetSpec): Record<string, string | boolean> {
  const { width = 0, height = 0 } = facts?.size ?? {};
  const { x, y } = facts?.position ?? { x: Math.floor(width / 2), y: Math.floor(height / 2) };
  return {
    sourcePosition: options({ x, y }),
    targetPosition: options({ x: x + STROKE.x + 1, y: y + STROKE.y }),
    force: true,
  };
}
