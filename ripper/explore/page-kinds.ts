import type { AvailableAction } from '../../src/model/action.ts';
import { hasRole, isInside } from '../../src/model/identity.ts';
import type { Widget } from '../../src/model/state.ts';
import { familyOf, isEffect, type State } from '../../src/model/state.ts';
import { differingSegments, isRecordAndForm, pathOf } from './known-routes.ts';

/** A route that still shows this much of a page is that page: apps put an open panel in the address too. */
const STILL_SHOWN = { widgets: 5, share: 0.9 };

/** The share of their structure that two pages of one kind have in common: under one path, and under two. */
const SAME_STRUCTURE = { samePath: 0.4, otherPath: 0.75 };

/** Under one path, a page that has so many of its controls from another is that page, with other data. */
const SAME_CONTROLS = 0.3;

/** What a page showed when it was first met. */
export interface PageLook {
  route: string;
  heading: string | undefined;
  /** The ids of its buttons and fields. */
  controls: ReadonlySet<string>;
  /** The ids of its widgets, its navigation aside. */
  content: ReadonlySet<string>;
  /** The places of its widgets, without their counts. */
  structure: ReadonlySet<string>;
}

export function pageLookOf(route: string, state: State, actions: readonly AvailableAction[]): PageLook {
  const drawn = state.filter((widget) => !widget.plain && !isEffect(widget));
  const navigates = (widget: Widget): boolean =>
    hasRole(widget, 'link', 'page') || isInside(widget, 'navigation', 'menu');
  return {
    route,
    heading: state.find(({ role }) => role === 'heading')?.id,
    controls: new Set(actions.flatMap((one) => (one.route && !one.speculative ? (one.action.widget ?? '') : []))),
    content: new Set(drawn.filter((widget) => !navigates(widget)).map(({ id }) => id)),
    structure: new Set(drawn.map(familyOf)),
  };
}

/** What the `start` page has too is taken for the frame around all pages, which makes no two of them alike. */
export function isSameKind(page: PageLook, known: PageLook, start: PageLook | undefined): boolean {
  const isStillShown =
    known.content.size >= STILL_SHOWN.widgets && shareIn(known.content, page.content) >= STILL_SHOWN.share;
  if (isStillShown && !isRecordAndForm(page.route, known.route)) return true;
  const hasNoOtherControls = shareIn(page.controls, known.controls) === 1;
  const ownOf = ({ structure }: PageLook): Set<string> =>
    new Set([...structure].filter((place) => known === start || !start?.structure.has(place)));
  const likeness = Math.min(shareIn(ownOf(page), ownOf(known)), shareIn(ownOf(known), ownOf(page)));
  // The start page cannot be told from its frame, so every page is somewhat like it.
  const isLikeInStructure = known !== start && likeness >= SAME_STRUCTURE.samePath;
  if (pathOf(page.route) === pathOf(known.route))
    return shareIn(page.controls, known.controls) >= SAME_CONTROLS || isLikeInStructure;
  const isRelated =
    differingSegments(page.route, known.route)?.length === 1 ||
    (page.heading !== undefined && page.heading === known.heading);
  return isRelated && hasNoOtherControls && likeness >= SAME_STRUCTURE.otherPath;
}

function shareIn(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return some.size === 0 ? 1 : [...some].filter((one) => others.has(one)).length / some.size;
}
