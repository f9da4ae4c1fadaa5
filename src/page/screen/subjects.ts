import { once } from 'es-toolkit/function';
import { drawnChildren, drawnParent, isElement } from '../tree.ts';
import type { FoundWidget } from '../widgets/branch.ts';
import { isEditingHost, isField } from '../widgets/roles.ts';
import { areaOf, hull, type Rect, rectOf } from './boxes.ts';
import type { Containment, Containments } from './containment.ts';

/** A line of text, or the box of a control. */
export interface Part {
  rect: Rect;
  containment: Containment;
}

/** A widget that a user reads or works, with where it is drawn. */
export interface Subject {
  widget: FoundWidget;
  containment: Containment;
  /** A text's lines, or the boxes of anything else. */
  parts: Part[];
  /** A control's own words, where something inside it may cut them. */
  label: Part[];
  bounds: Rect;
}

const WORDS_ALONE = new Set(['text', 'heading']);
const NO_SUBJECTS = new Set(['box', 'dialog']);

const range = document.createRange();

/** What a user has written into an editor may lie anywhere, so it is left out. */
export function maybeSubject({ plain, content, role }: FoundWidget): boolean {
  return !plain && !content && !NO_SUBJECTS.has(role);
}

/** `inside` are the widgets within it, whose words are their own. */
export function subjectOf(
  widget: FoundWidget,
  inside: readonly FoundWidget[],
  containments: Containments,
): Subject | undefined {
  const own = once(() => new Set(inside.filter(maybeSubject).map(({ element }) => element)));

  function linesIn(element: Element, isWanted: (containment: Containment) => boolean, lines: Part[] = []): Part[] {
    for (const child of drawnChildren(element)) {
      if (isElement(child)) {
        if (!own().has(child) && child.localName !== 'svg') linesIn(child, isWanted, lines);
      } else if (child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim()) {
        const containment = containments.of(element);
        if (!isWanted(containment)) continue;
        range.selectNodeContents(child);
        for (const rect of range.getClientRects()) lines.push({ rect: rectOf(rect), containment });
      }
    }
    return lines;
  }

  const { element, role } = widget;
  const inner = containments.of(element);
  // An element's own overflow does not cut its box.
  const containment = inner.clip.element === element ? outerOf(inner, containments) : inner;
  const isWords = WORDS_ALONE.has(role);
  const all = isWords
    ? linesIn(element, () => true)
    : Array.from(element.getClientRects(), (rect) => ({ rect: rectOf(rect), containment }));
  const parts = all.filter(({ rect }) => areaOf(rect) > 0);
  if (parts.length === 0) return undefined;
  const hasLabel = !isWords && !isField(element) && !isEditingHost(element);
  const label = hasLabel ? linesIn(element, ({ clip }) => clip !== containment.clip && hidesSome(clip)) : [];
  return { widget, containment, parts, label, bounds: parts.map(({ rect }) => rect).reduce(hull) };
}

function outerOf({ clip, layer, carrier }: Containment, containments: Containments): Containment {
  const parent = carrier === clip.element && layer?.element !== carrier ? drawnParent(carrier) : undefined;
  return { clip: clip.outer ?? clip, layer, carrier: parent ? containments.of(parent).carrier : carrier };
}

function hidesSome({ overflowX, overflowY }: Containment['clip']): boolean {
  return overflowX.excess > 1 || overflowY.excess > 1;
}
