import { uniqueBy } from '../../model/collections.ts';
import { isWithin } from '../tree.ts';
import type { Identified } from '../widgets/identity.ts';
import { isDrawing } from '../widgets/pictures.ts';
import { isField } from '../widgets/roles.ts';
import type { Gesturing } from './gestures.ts';
import type { Signs } from './signs.ts';

const MOST_TARGETS = 4;
const DRAG_CURSORS = /grab|move|resize|crosshair/;
const SURFACE_ROLES = new Set(['canvas', 'image', 'box', 'slider']);

/** Finds what can be dragged, and where to. */
export function dragFinder(all: Identified[], signs: Signs): (widget: Identified) => Gesturing[] {
  let zones: Identified[] | undefined;
  const dropZones = (): Identified[] => {
    zones ??= all.filter((widget) => signs.speaksFor(widget, (element) => signs.of(element).drop !== undefined));
    return zones;
  };

  return (widget): Gesturing[] => {
    if (isField(widget.control)) return [];
    const native = signs.speaksFor(widget, (element) => element.getAttribute('draggable') === 'true');
    const handle = signs.hasCursor(widget, DRAG_CURSORS);
    const press = signs.evidence(widget, 'press');
    if (
      !native &&
      SURFACE_ROLES.has(widget.role) &&
      (press === 'own' ||
        widget.role === 'slider' ||
        (press && (widget.role === 'canvas' || isDrawing(widget.element))))
    ) {
      if (!widget.surroundings.row) return [{ gesture: 'drag', speculative: true }];
    }
    if (!native && !handle && !(press === 'own' && widget.role === 'text')) return [];

    const like = all.filter((other) => other !== widget && other.family === widget.family);
    const next = like.find((other) => all.indexOf(other) > all.indexOf(widget)) ?? like[0];
    const zonesAway = dropZones().filter(
      (zone) => zone.family !== widget.family && !isWithin(widget.element, zone.element),
    );
    const targets = uniqueBy([...zonesAway, ...(next ? [next] : [])], (target) => target.widget.id).slice(
      0,
      MOST_TARGETS,
    );
    const drops = targets.map((target): Gesturing => ({ gesture: 'drag', onto: target.widget.id, speculative: true }));
    return native ? drops : [...drops, { gesture: 'drag', speculative: true }];
  };
}
