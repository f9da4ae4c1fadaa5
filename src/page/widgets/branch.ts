import type { Changes } from '../changes/tracker.ts';
import { type Ancestry, areAlike, isRow, OUTERMOST } from './ancestry.ts';
import type { Properties } from './properties.ts';
import type { Watch } from './watches.ts';

/** A widget as the walk finds it, before it has an identity. */
export interface FoundWidget {
  element: Element;
  /** The element itself, or the hidden input that it is the label of. */
  control: Element;
  role: string;
  properties: Properties;
  ancestry: Ancestry;
  plain: boolean;
  scrolls: boolean;
  /** Inside an editable region: it is the user's content, and no control. */
  content: boolean;
}

/** What an element hands down to those inside it. */
export interface Inherited {
  ancestry: Ancestry;
  /** Inside an editable region. */
  content: boolean;
  /** Changes here are tracked, so the next reading may take over what has none. */
  isTracked: boolean;
}

/** An element and all that is drawn in it, as a walk found them. */
export interface Branch {
  element: Element;
  outer: Inherited;
  /** Nothing if it hides its content. */
  inner?: Inherited;
  role?: string;
  /** Its text has gone into that of a widget around it. */
  isCollected: boolean;
  /** Where all in it is drawn follows from its own box. */
  isSelfContained: boolean;
  widget?: FoundWidget;
  branches: Branch[];
  /** Its own and those of its branches, in reading order. */
  widgets: readonly FoundWidget[];
  watches: readonly Watch[];
}

export const TOP = {
  tracked: { ancestry: OUTERMOST, content: false, isTracked: true },
  untracked: { ancestry: OUTERMOST, content: false, isTracked: false },
};

/** The earlier one if it says the same, since the branches that were read under it go by its identity. */
export function inheritedOr(earlier: Inherited | undefined, now: Inherited): Inherited {
  const isSame = earlier?.content === now.content && earlier.isTracked === now.isTracked;
  return isSame && areAlike(earlier.ancestry, now.ancestry) ? earlier : now;
}

/** Whether a walk would find the same again. */
export function isUnchanged(branch: Branch, outer: Inherited, { touched }: Changes): boolean {
  const { element, inner, role, isCollected } = branch;
  if (branch.outer !== outer || isCollected || touched.has(element)) return false;
  // Whether it is one of a run depends on its neighbours.
  return !inner || (inner.ancestry.row === element) === isRow(element, role);
}

/** A list that comes from one branch alone is shared, so wrappers copy nothing. */
export function joined<T>(
  own: readonly T[],
  branches: readonly Branch[],
  partOf: (one: Branch) => readonly T[],
): readonly T[] {
  const parts = [own, ...branches.map(partOf)].filter(({ length }) => length > 0);
  if (parts.length <= 1) return parts[0] ?? own;
  const all: T[] = [];
  for (const part of parts) for (const item of part) all.push(item);
  return all;
}
