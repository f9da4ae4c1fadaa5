import type { DrawnEdge } from '../../model/properties/shared/screen.ts';
import { drawnParent, isWithin } from '../tree.ts';
import { lengthOf, type Rect, Y } from './boxes.ts';
import type { Pane } from './panes.ts';
import type { Subject } from './subjects.ts';

/** A row that reaches the edge of the view may have its words so many pixels short of it. */
const ROW_PADDING = 24;

const WORDLESS = 'input, button, img, svg, canvas';

/** A stretch from top to bottom, or upward with both signs turned. */
interface Span {
  start: number;
  end: number;
}

/** A stretch in which nothing is drawn, and the widget before it. */
interface Gap {
  element: Element;
  start: number;
  length: number;
}

/** Only where the widgets fill the view to that side, since an empty stretch in view is a fault. */
export function drawnEdgesOf({ clip: { element: pane, port, overflowY }, members }: Pane): [Element, DrawnEdge][] {
  if (overflowY.kind !== 'scrolled' || overflowY.excess <= 1) return [];
  const height = lengthOf(port, Y);
  const wrapsNext = ({ bounds, widget }: Subject, next: Subject | undefined): boolean =>
    next !== undefined && lengthOf(bounds, Y) >= height && isWithin(next.widget.element, widget.element);
  const drawn = members.filter((member, index) => !wrapsNext(member, members[index + 1]));
  const top = port.top - overflowY.offset;
  const bottom = top + height + overflowY.excess;
  const gaps = {
    first: gapBeyond({ start: -port.bottom, end: -port.top }, -top, drawn.toReversed(), upward),
    last: gapBeyond({ start: port.top, end: port.bottom }, bottom, drawn, downward),
  };
  const perWidget = (bottom - top - (gaps.first?.length ?? 0) - (gaps.last?.length ?? 0)) / drawn.length;
  return (['first', 'last'] as const).flatMap((side): [Element, DrawnEdge][] => {
    const gap = gaps[side];
    if (!gap) return [];
    const room = gap.length >= height ? Infinity : gap.length / perWidget;
    return [[gap.element, { side, room: room > 0 && holdsHiddenContent(gap, side, pane) ? 0 : room }]];
  });
}

const downward = ({ top, bottom }: Rect): Span => ({ start: top, end: bottom });
const upward = ({ top, bottom }: Rect): Span => ({ start: -bottom, end: -top });

/** What is see-through keeps its place, and is no room for rows. */
function holdsHiddenContent({ element, start, length }: Gap, side: DrawnEdge['side'], pane: Element): boolean {
  const [sibling, spanOf] =
    side === 'last' ? (['nextElementSibling', downward] as const) : (['previousElementSibling', upward] as const);
  const isContentInGap = (one: Element): boolean => {
    const span = spanOf(one.getBoundingClientRect());
    if (span.start < start || span.start >= start + length || span.end === span.start) return false;
    if (span.end > start + length) return [...one.children].some(isContentInGap);
    return Boolean(one.textContent?.trim() || one.matches(WORDLESS) || one.querySelector(WORDLESS));
  };
  for (let inner: Element | undefined = element; inner && inner !== pane; inner = drawnParent(inner))
    for (let next = inner[sibling]; next; next = next[sibling]) if (isContentInGap(next)) return true;
  return false;
}

/** The first gap past the view that is as long as the view, or else the one before the pane's `limit`. */
function gapBeyond(
  view: Span,
  limit: number,
  subjects: readonly Subject[],
  spanOf: (rect: Rect) => Span,
): Gap | undefined {
  let gap: Gap | undefined;
  let reached = -Infinity;
  for (const { bounds, widget } of subjects) {
    const { start, end } = spanOf(bounds);
    // Reading order goes back up at each new column, so a gap must be clear of all that follows.
    if (gap) gap.length = Math.min(gap.length, start - gap.start);
    if (gap && gap.length < view.end - view.start) gap = undefined;
    reached = Math.max(reached, end);
    if (reached >= view.end - ROW_PADDING)
      gap ??= { element: widget.element, start: reached, length: Math.max(0, limit - reached) };
  }
  return gap;
}
