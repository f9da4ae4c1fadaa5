import type { WidgetIdentity } from './identity.ts';
import type { Property } from './properties/index.ts';
import { quote } from './text.ts';

/** What a step did beside changing the page. Each is held as a widget, so one comparison serves all. */
export const EFFECT_ROLES = ['request', 'download', 'native dialog', 'brief message'] as const;

export type EffectRole = (typeof EFFECT_ROLES)[number];

export interface Widget extends Partial<Record<Property, string>> {
  /** What the widget means, such as `button "Save" in dialog "Settings"`. Repeated rows share their ids. */
  id: string;
  /** Where it stands, free of content, so that it still holds when the text is noise. */
  place: string;
  role: string;
  /** Something to act on but not to compare: a wrapper whose coming or going no user would see. */
  plain?: true;
  /** What its id is made from. No file holds it. */
  identity?: WidgetIdentity;
  /** Its id in format version 1, where that differs; or today's, in a replay of such a recording. No file holds it. */
  otherId?: string;
  /** The same widget without its screen properties, where it has any. No file holds it. */
  steady?: Widget;
}

/** Keeps what only a live page tells out of every copy of the widget, and so out of files and comparisons. */
export function withLiveFieldsHidden(widget: Widget): Widget {
  return Object.defineProperties(widget, { identity: { enumerable: false }, otherId: { enumerable: false } });
}

/** One object for as long as only the focus, the scrolling or the layout around a widget change. */
export function steadyOf(widget: Widget): Widget {
  return widget.steady ?? widget;
}

/** The widgets of all open windows, in reading order. */
export type State = readonly Widget[];

export const CRASH_KINDS = ['exception', 'server error', 'hang', 'page crash'] as const;

/** Whether a crash's kind, or a difference's property, leaves no page to read. */
export function endsPage(kind: string): boolean {
  return kind === 'hang' || kind === 'page crash';
}

export interface Crash {
  kind: (typeof CRASH_KINDS)[number];
  message: string;
  stack?: string;
}

/** What was there once a load or a step had settled. */
export interface Observation {
  state: State;
  crashes: readonly Crash[];
  /** How many seeded random numbers the page drew. Builds that draw alike show the same random values. */
  draws: number;
  /** After a step that sends a row of the user's table: what its logs, files and commands gave, by their places. */
  results?: Record<string, string>;
}

export function effectWidget(role: EffectRole, name: string, text?: string): Widget {
  return { id: role, place: role, role, name, ...(text ? { text } : {}) };
}

export function isEffect(widget: Widget): boolean {
  return (EFFECT_ROLES as readonly string[]).includes(widget.role);
}

export function isWrite({ role, name = '' }: Widget): boolean {
  return role === 'request' && !name.startsWith('GET ');
}

/** Gives nothing for the roles that are guirip's own. */
export function ariaRoleOf({ role }: Widget): string | undefined {
  if (!/^[a-z-]+$/.test(role) || ['page', 'text', 'box', 'canvas', 'video', 'audio', 'frame'].includes(role))
    return undefined;
  return role === 'image' ? 'img' : role;
}

/** The place without its counts, which like siblings share. */
export function familyOf(widget: Pick<Widget, 'place'>): string {
  return widget.place.replace(/\[\d+\]/g, '');
}

/** Whether the place is only an id: that of the widget's own element. */
export function isPlacedById({ place }: Widget): boolean {
  return /^#[^>]*$/.test(place);
}

/** The index of the `nth` widget with this id, in either of its spellings, or -1. */
export function indexOfWidget(state: State, id: string, nth = 0): number {
  const indexBy = (key: 'id' | 'otherId'): number => {
    let left = nth;
    return state.findIndex((widget) => widget[key] === id && left-- === 0);
  };
  const index = indexBy('id');
  return index < 0 ? indexBy('otherId') : index;
}

/** The widget as a person would point it out: by its own words where it has any. */
export function describeWidget(widget: Widget): string {
  const words = widget.name ?? widget.text;
  return words ? `${widget.role} ${quote(words)}` : widget.id;
}

/** How far two numbers may lie apart and count as equal. */
export interface Tolerance {
  absolute: number;
  relative: number;
}
