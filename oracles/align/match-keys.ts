import { OWN_PROPERTIES, PROPERTIES } from '../../src/model/properties/index.ts';
import { isEffect, type Widget } from '../../src/model/state.ts';
import { patternOf } from '../text/tokens.ts';
import type { MatchKey } from './sequences.ts';

/** Widgets with the same key may be the same widget. */
export type WidgetKey = (widget: Widget) => MatchKey;

export function areIdentical(one: Widget | undefined, other: Widget | undefined): boolean {
  if (one === other) return true;
  if (!one || !other || one.id !== other.id || one.plain !== other.plain) return false;
  return PROPERTIES.every((property) => one[property] === other[property]);
}

const wordsOf: WidgetKey = (widget) => widget.name || widget.text || widget.picture || undefined;

function both(first: WidgetKey, second: WidgetKey): WidgetKey {
  return (widget) => {
    const [one, other] = [first(widget), second(widget)];
    return one === undefined || other === undefined ? undefined : `${one}\0${other}`;
  };
}

/** The focus on another of like rows must not pair them crosswise. */
const identical: WidgetKey = (widget) =>
  [widget.id, widget.plain, ...OWN_PROPERTIES.map((property) => widget[property])].join('\0');

/** An effect's id and place are only its role, which says nothing about which one it is. */
const id: WidgetKey = (widget) => (isEffect(widget) ? undefined : widget.id);
const place: WidgetKey = (widget) => (isEffect(widget) ? undefined : widget.place);

const role: WidgetKey = (widget) => widget.role;

/** Without better evidence, a wrapper must not stand in for something that a user sees. */
export const kind: WidgetKey = (widget) => `${widget.role}${widget.plain ? ' plain' : ''}`;

const effectPattern: WidgetKey = (widget) => (isEffect(widget) ? patternOf(widget.name ?? '') : undefined);
const requestPath: WidgetKey = (widget) =>
  widget.role === 'request' ? effectPattern(widget)?.split('?')[0] : undefined;

/** Evidence that holds wherever the widget stands, the best first. */
export const BY_MEANING: readonly WidgetKey[] = [
  identical,
  both(id, wordsOf),
  both(kind, wordsOf),
  both(role, wordsOf),
  id,
  both(role, effectPattern),
  requestPath,
];

/** Evidence that holds only between the same neighbours, and only for widgets found nowhere else. */
export const BY_WORDS: WidgetKey = (widget) => (widget.plain ? undefined : wordsOf(widget));

/** The same, and weaker. */
export const BY_PLACE: WidgetKey = both(kind, place);
