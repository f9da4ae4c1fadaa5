import type { ElementMatcher } from '../element-matcher.ts';
import type { Expected, PropertyDefinition } from './shared/definition.ts';
import type { DrawnEdge, PaneView } from './shared/screen.ts';

const MOVES = { app: 'moved to', browser: 'taken to', none: 'resting at' };
const VALUE = /^(.+) the (start|middle|end), showing (\d+) to (\d+) of (\d+)$/;
const EDGE = /^drawn (first|last), with room for (\S+) more$/;

/** Panes whose numbers of widgets differ by more than this share hold other things. */
const UNLIKE = 0.25;

/**
 * What a pane or the page has in view. Builds may rest a little apart, so only a move that one of them lacks counts.
 * The value of the widgets at its edges is never a difference itself.
 */
export const scroll: PropertyDefinition = {
  aspect: 'screen',
  read: (screen) => [
    ...screen.drawnEdges().map(([element, edge]): [Element, string] => [element, edgeInWords(edge)]),
    ...screen.panes().map(([element, view]): [Element, string] => [element, inWords(view)]),
  ],
  compare: { byDefault: true, rank: 'screen', isCosmetic: false, differs, dependsOnFonts: true },
  mask: 'whole',
  describe: {
    sentence({ widget, expected = '', actual = '' }) {
      const [right, wrong] = [parse(expected), parse(actual)];
      const said = (view: PaneView | undefined): string =>
        view?.position === 'middle' ? `items ${view.first} to ${view.last} of ${view.total}` : `its ${view?.position}`;
      return `${widget} is scrolled to ${said(wrong)}, and not to ${said(right)}`;
    },
  },
  assert: assertScroll,
};

function edgeInWords({ side, room }: DrawnEdge): string {
  return `drawn ${side}, with room for ${Number.isFinite(room) ? room.toFixed(1) : 'many'} more`;
}

export function drawnEdgeIn(value = ''): DrawnEdge | undefined {
  const [, side, room] = EDGE.exec(value) ?? [];
  return side ? { side: side as DrawnEdge['side'], room: room === 'many' ? Infinity : Number(room) } : undefined;
}

function inWords({ movedBy, position, first, last, total }: PaneView): string {
  return `${MOVES[movedBy ?? 'none']} the ${position}, showing ${first} to ${last} of ${total}`;
}

function parse(value: string): PaneView | undefined {
  const [, move, position, ...numbers] = VALUE.exec(value) ?? [];
  const [first = 0, last = 0, total = 0] = numbers.map(Number);
  const movedBy = (['app', 'browser'] as const).find((one) => MOVES[one] === move);
  return position ? { movedBy, position: position as PaneView['position'], first, last, total } : undefined;
}

function differs(golden: string, candidate: string): boolean {
  const [one, other] = [parse(golden), parse(candidate)];
  if (!one || !other || Math.abs(one.total - other.total) > UNLIKE * one.total) return false;
  const shareNothing = one.last < other.first || other.last < one.first;
  return (
    (shareNothing && Boolean(one.movedBy ?? other.movedBy)) ||
    goesToEdgeAlone(one, other) ||
    goesToEdgeAlone(other, one)
  );
}

/** Whether the app took a pane to its start or its end, and the other build shows nothing of that edge. */
function goesToEdgeAlone(moved: PaneView, other: PaneView): boolean {
  if (moved.movedBy !== 'app' || moved.position === 'middle' || moved.position === other.position) return false;
  const showsEdge = moved.position === 'start' ? other.first === 1 : other.last === other.total;
  return !showsEdge && (!other.movedBy || (other.movedBy === 'app' && other.position !== 'middle'));
}

function assertScroll({ text, wrong = '' }: Expected): ElementMatcher[] {
  const [right = 0, other = 0] = [text, wrong].map((value) => {
    const { position, first = 0, last = 0, total = 0 } = parse(value) ?? {};
    return position === 'middle' ? (first - 1) / Math.max(1, total - (last - first + 1)) : Number(position === 'end');
  });
  const limit = right === 1 ? 0.99 : right === 0 ? 0.01 : Number(((right + other) / 2).toFixed(2));
  return [
    { probe: ['shareScrolled'], call: [right === 1 || right > other ? 'toBeGreaterThan' : 'toBeLessThan', limit] },
  ];
}
