import { countBy } from 'es-toolkit/array';
import { drawnEdgeIn } from '../../src/model/properties/scroll.ts';
import { familyOf, type State, type Widget } from '../../src/model/state.ts';
import { longestChain, type Pair } from './chain.ts';

/** Indexes at one end of a list: the outermost row of the build that draws less, and the other's rows from there on. */
interface Fringe {
  own: number[];
  other: number[];
}

/** The way from a list's middle to one of its ends, in reading order. */
type Outward = 1 | -1;

/** The room that a list keeps must do for this share of the widgets that it has not drawn, since it is an estimate. */
const ENOUGH_ROOM = 0.5;

/** This share of them must be like the cells of so many drawn rows. The rest may be a badge that few rows have. */
const [USUAL_SHARE, LEAST_LIKE_CELLS] = [0.75, 3];

/**
 * The indexes of the rows that a virtual list has drawn in one build only, which depends on the height of its rows.
 * The outermost row that both have is among them, since its cells may be paired with those of any such row.
 */
export function undrawnFringes(
  expected: State,
  actual: State,
  twins: readonly number[],
): Record<'inGolden' | 'inCandidate', Set<number>> {
  const isInStep = expected.length === actual.length && twins.every((twin, index) => twin === index);
  const pairs = isInStep ? [] : [...twins.entries()];
  const anchors = longestChain(pairs.filter(([index, twin]) => twin >= 0 && !expected[index]?.plain));
  const swapped = anchors.map(([index, twin]): Pair => [twin, index]);
  const [ofGolden, ofCandidate] = [fringesOf(expected, actual, anchors), fringesOf(actual, expected, swapped)];
  return {
    inGolden: new Set([...ofGolden.flatMap(({ own }) => own), ...ofCandidate.flatMap(({ other }) => other)]),
    inCandidate: new Set([...ofCandidate.flatMap(({ own }) => own), ...ofGolden.flatMap(({ other }) => other)]),
  };
}

function fringesOf(own: State, other: State, anchors: readonly Pair[]): Fringe[] {
  if (anchors.length === 0) return [];
  const bounded: Pair[] = [[-1, -1], ...anchors, [own.length, other.length]];
  return own.flatMap((_, index) => fringeAt(index, own, other, bounded) ?? []);
}

function fringeAt(index: number, own: State, other: State, anchors: readonly Pair[]): Fringe | undefined {
  const edge = drawnEdgeIn(own[index]?.scroll);
  if (!edge?.room) return undefined;
  const outward = edge.side === 'last' ? 1 : -1;
  const rowBefore = endOfRowBefore(own, index, outward);

  const goingOut = outward > 0 ? anchors : anchors.toReversed();
  const [, inner = 0] = goingOut.findLast(([at]) => (rowBefore - at) * outward >= 0) ?? [];
  const [, outer = 0] = goingOut.find(([at]) => (at - index) * outward > 0) ?? [];
  const otherIndex = between(inner, outer, outward).find((at) => drawnEdgeIn(other[at]?.scroll)?.side === edge.side);
  if (otherIndex === undefined) return undefined;

  const fringe = { own: upTo(own, rowBefore, index, outward), other: upTo(other, inner, otherIndex, outward) };
  const undrawn = shownIn(other, fringe.other).slice(shownIn(own, fringe.own).length);
  const otherRoom = drawnEdgeIn(other[otherIndex]?.scroll)?.room ?? 0;
  // A list that has lost its last row keeps no more room than before.
  const isKept = undrawn.length > 0 && edge.room >= otherRoom + ENOUGH_ROOM * undrawn.length;
  return isKept && areRowsOf(own, undrawn) ? fringe : undefined;
}

/** The nearest cell further in that has the same place as the one at the edge. */
function endOfRowBefore(state: State, edge: number, outward: Outward): number {
  const isFurtherIn = ({ place }: Widget, at: number): boolean =>
    place === state[edge]?.place && (edge - at) * outward > 0;
  const likeCell = outward > 0 ? state.findLastIndex(isFurtherIn) : state.findIndex(isFurtherIn);
  return likeCell < 0 ? edge - outward : likeCell;
}

/** The indexes past `inner` up to the edge, and those of the handles or wrappers that its row ends in. */
function upTo(state: State, inner: number, edge: number, outward: Outward): number[] {
  let outer = edge + outward;
  while (state[outer]?.plain) outer += outward;
  return between(inner, outer, outward);
}

function between(inner: number, outer: number, outward: Outward): number[] {
  return Array.from({ length: (outer - inner) * outward - 1 }, (_, offset) => inner + (offset + 1) * outward);
}

function shownIn(state: State, indexes: readonly number[]): Widget[] {
  return indexes.flatMap((at) => state[at] ?? []).filter(({ plain }) => !plain);
}

function areRowsOf(state: State, widgets: readonly Widget[]): boolean {
  const counts = countBy(state, familyOf);
  const usual = widgets.filter((widget) => (counts[familyOf(widget)] ?? 0) >= LEAST_LIKE_CELLS);
  return usual.length >= USUAL_SHARE * widgets.length;
}
