import type { State, Widget } from '../../src/model/state.ts';
import type { Pair } from './chain.ts';
import { areIdentical, BY_MEANING, BY_PLACE, BY_WORDS, kind, type WidgetKey } from './match-keys.ts';
import { CLUES, type Clue, mayBeControl, NEARBY_CLUES, WEAK_CLUE } from './new-roles.ts';
import { type Gap, itemsAt, matchAnywhere, matchInOrder, splitAt } from './sequences.ts';

export interface Placed {
  index: number;
  widget: Widget;
}

/** Covers only what lies between the identical start and the identical end of two states. */
export interface Alignment {
  /** In the order of the left state. */
  pairs: [Placed, Placed][];
  missing: Placed[];
  added: Placed[];
  /** Where that stretch starts, and where it ends in the left state. */
  start: number;
  end: number;
}

/** Each leftover is held against each, so states that have next to nothing in common are not searched. */
const MOST_COMPARISONS = 10_000;

/** The index in `actual` of the widget that is `expected[index]`, even renamed or moved; -1 if it is gone. */
export function counterpart(expected: State, actual: State, index: number): number {
  return counterparts(expected, actual)[index] ?? -1;
}

export function counterparts(expected: State, actual: State): number[] {
  const { pairs, start, end } = align(expected, actual);
  const paired = new Map(pairs.map(([left, right]) => [left.index, right.index]));
  const shift = actual.length - expected.length;
  return expected.map((_, index) => (index < start ? index : index >= end ? index + shift : (paired.get(index) ?? -1)));
}

export function align(expected: State, actual: State): Alignment {
  const shorter = Math.min(expected.length, actual.length);
  let start = expected === actual ? shorter : 0;
  while (start < shorter && areIdentical(expected[start], actual[start])) start++;
  let tail = 0;
  while (start + tail < shorter && areIdentical(expected.at(-1 - tail), actual.at(-1 - tail))) tail++;
  const end = expected.length - tail;
  if (start === end && expected.length === actual.length) return { pairs: [], missing: [], added: [], start, end };

  const middle = (state: State): Placed[] =>
    state.slice(start, state.length - tail).map((widget, offset) => ({ widget, index: start + offset }));
  const pairing = new Pairing({ left: middle(expected), right: middle(actual) });
  for (const keyOf of BY_MEANING) pairing.withinGaps(keyOf);
  // Moved widgets are paired before weaker evidence counts, or a removed widget would be taken for the one that moved to its spot.
  for (const keyOf of BY_MEANING) pairing.acrossGaps(keyOf);
  pairing.withinGaps(BY_WORDS);
  // A control that took another role, and perhaps another place, must not be taken for the one that stands there now.
  for (const clue of CLUES) pairing.byNewRole(clue, [pairing.leftovers()]);
  pairing.withinGaps(BY_PLACE);
  pairing.byShape();
  pairing.byNewRole(WEAK_CLUE, [pairing.leftovers()]);
  for (const clue of NEARBY_CLUES) pairing.byNewRole(clue);
  const { left: missing, right: added } = pairing.leftovers();
  return { pairs: pairing.pairs.sort(([one], [other]) => one.index - other.index), missing, added, start, end };
}

class Pairing {
  readonly pairs: [Placed, Placed][] = [];
  private gaps: Gap<Placed>[];

  constructor(whole: Gap<Placed>) {
    this.gaps = [whole];
  }

  withinGaps(keyOf: WidgetKey): void {
    this.gaps = this.gaps.flatMap((gap) => splitAt(gap, this.match(gap, keyOf, matchInOrder)));
  }

  acrossGaps(keyOf: WidgetKey): void {
    const all = this.leftovers();
    this.remove(itemsAt(all, this.match(all, keyOf, matchAnywhere)));
  }

  /** Pairs by position where both sides have the same roles in the same order. Wrappers do not count. */
  byShape(): void {
    const found = this.gaps.flatMap((gap) =>
      [true, undefined].flatMap((plain) => {
        const part = filtered(gap, ({ widget }) => widget.plain === plain);
        const shapeOf = (side: readonly Placed[]): string => side.map(({ widget }) => widget.role).join();
        return shapeOf(part.left) === shapeOf(part.right) ? itemsAt(part, this.match(part, kind, matchAnywhere)) : [];
      }),
    );
    this.remove(found);
  }

  /** Pairs controls whose roles differ. Where the clue fits several, it must fit equally many on both sides. */
  byNewRole(clue: Clue, gaps: readonly Gap<Placed>[] = this.gaps): void {
    const found = gaps.flatMap((gap) => {
      const { left, right } = filtered(gap, ({ widget }) => mayBeControl(widget));
      if (left.length * right.length > MOST_COMPARISONS) return [];
      const fits = (one: Placed, other: Placed): boolean =>
        one.widget.role !== other.widget.role && clue(one.widget, other.widget);
      const partners = new Map(left.map((one) => [one, right.filter((other) => fits(one, other))]));
      return [...partners].flatMap(([one, own]): [Placed, Placed][] => {
        const rivals = left.filter((rival) => partners.get(rival)?.some((other) => own.includes(other)));
        const isEven = rivals.length === own.length && rivals.every((rival) => areSame(partners.get(rival), own));
        const other = isEven ? own[rivals.indexOf(one)] : undefined;
        return other ? [[one, other]] : [];
      });
    });
    this.pairs.push(...found);
    this.remove(found);
  }

  leftovers(): { left: Placed[]; right: Placed[] } {
    return { left: this.gaps.flatMap((gap) => gap.left), right: this.gaps.flatMap((gap) => gap.right) };
  }

  private match(gap: Gap<Placed>, keyOf: WidgetKey, matcher: typeof matchInOrder): Pair[] {
    if (gap.left.length === 0 || gap.right.length === 0) return [];
    const found = matcher(
      gap.left.map(({ widget }) => keyOf(widget)),
      gap.right.map(({ widget }) => keyOf(widget)),
    );
    for (const pair of itemsAt(gap, found)) this.pairs.push(pair);
    return found;
  }

  private remove(pairs: [Placed, Placed][]): void {
    const taken = new Set(pairs.flat());
    if (taken.size > 0) this.gaps = this.gaps.map((gap) => filtered(gap, (one) => !taken.has(one)));
  }
}

function filtered(gap: Gap<Placed>, keep: (one: Placed) => boolean): Gap<Placed> {
  return { left: gap.left.filter(keep), right: gap.right.filter(keep) };
}

function areSame(some: readonly Placed[] | undefined, others: readonly Placed[]): boolean {
  return some?.length === others.length && some.every((one, index) => one === others[index]);
}
