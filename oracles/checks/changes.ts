import { basisOf, DEFINITIONS, type Property } from '../../src/model/properties/index.ts';
import { isEffect, type State, type Widget } from '../../src/model/state.ts';
import { longestChain } from '../align/chain.ts';
import { undrawnFringes } from '../align/undrawn.ts';
import { align, counterparts, type Placed } from '../align/widgets.ts';
import { agree } from '../masks/agree.ts';
import { MaskIndex, maskPlaceOf } from '../masks/masks.ts';
import { agreeButForSecrets } from '../masks/secrets.ts';
import type { Rules } from '../rules.ts';
import { EXACT } from '../text/tolerance.ts';
import { isRead } from './requests.ts';
import { ValueReader } from './values.ts';

/** `widget` is the golden build's, unless it was added, and `index` is its own. `other` is the candidate's. */
export type Change = Placed &
  ({ property: Property | 'order'; other: Widget; otherIndex: number } | { property: 'presence'; added: boolean });

/** What differs between two states and is not excused by the rules. */
export function changesBetween(expected: State, actual: State, rules: Rules): Change[] {
  const masks = MaskIndex.of(rules.masks);
  const { pairs, missing, added } = alignPastNoise(expected, actual, masks);
  if (pairs.length + missing.length + added.length === 0) return [];
  const values = new ValueReader(rules.compare);
  const isOptional = (widget: Widget): boolean => values.isIgnored(widget) || masks.on('presence', widget).length > 0;

  const differs = (widget: Widget, other: Widget, property: Property): boolean => {
    if (widget[property] === other[property]) return false;
    const { aspect, compare } = DEFINITIONS[property];
    if (widget.plain && other.plain && aspect !== 'screen') return false;
    if (compare.differs?.(widget[property] ?? '', other[property] ?? '') === false) return false;
    const basis = basisOf(property);
    const hasBasis = basis && rules.compare.properties.includes(basis);
    if (hasBasis && compare.holdsAt?.isExplained(widget[basis], other[basis])) return false;
    // A wrapper that comes to show something, or ceases to, differs only in how it looks.
    if (widget.plain !== other.plain && (aspect === 'words' || aspect === 'state')) return false;
    const tolerance = compare.hasQuantities ? rules.compare.tolerance : EXACT;
    const [golden, shown] = [values.read(widget, property), values.read(other, property)];
    const spots = masks.on(property, widget, other);
    if (agree(golden, shown, spots, tolerance)) return false;
    return !(rules.compare.hasPlainSecrets && agreeButForSecrets(golden, shown, spots, tolerance));
  };
  // Effects that come and go can be paired by no more than their position.
  const areStrangers = (widget: Widget, other: Widget): boolean =>
    isEffect(widget) && isOptional(widget) && isOptional(other) && maskPlaceOf(widget) !== maskPlaceOf(other);
  const changed = pairs.flatMap(([{ widget, index }, { widget: other, index: otherIndex }]): Change[] =>
    widget === other || areStrangers(widget, other)
      ? []
      : rules.compare.properties
          .filter((property) => differs(widget, other, property))
          .map((property) => ({ property, widget, index, other, otherIndex })),
  );

  const lone = (side: Placed[], isAdded: boolean): Change[] =>
    side
      .filter(({ widget }) => !widget.plain && !isOptional(widget))
      .map((placed) => ({ property: 'presence', ...placed, added: isAdded }));

  const ordered = pairs.filter(
    ([{ widget }, { widget: other }]) =>
      !widget.plain && !other.plain && !isOptional(widget) && masks.on('order', widget, other).length === 0,
  );
  const changes = [...changed, ...lone(missing, false), ...lone(added, true), ...fewestMoves(ordered)];
  const drawn = withoutUndrawn(changes, expected, actual);
  return rules.compare.hasReads ? drawn : drawn.filter((change) => !isInRead(change, expected, actual));
}

function withoutUndrawn(changes: Change[], expected: State, actual: State): Change[] {
  if (!changes.some(({ property }) => property === 'presence' || property === 'order')) return changes;
  const { inGolden, inCandidate } = undrawnFringes(expected, actual, counterparts(expected, actual));
  return changes.filter((change) =>
    change.property === 'presence'
      ? !(change.added ? inCandidate : inGolden).has(change.index)
      : !(inGolden.has(change.index) && inCandidate.has(change.otherIndex)),
  );
}

/** How a build fetches its data is its own business. What it then shows is compared. */
function isInRead(change: Change, expected: State, actual: State): boolean {
  if (change.property === 'presence') return isRead(change.widget, change.added ? actual : expected);
  return isRead(change.widget, expected) && isRead(change.other, actual);
}

/** A masked text may by chance equal its neighbour's in the other state, and be paired with that one. */
function alignPastNoise(expected: State, actual: State, masks: MaskIndex): ReturnType<typeof align> {
  const alignment = align(expected, actual);
  if (!alignment.missing.some(({ widget }) => masks.on('text', widget).length > 0)) return alignment;
  const byPlace = new Map(expected.map((widget) => [widget.place, widget]));
  const steadied = actual.map((widget) => {
    const twin = byPlace.get(widget.place);
    const isNoise =
      twin?.role === 'text' &&
      widget.role === 'text' &&
      agree(twin.text ?? '', widget.text ?? '', masks.on('text', twin));
    return isNoise ? { ...widget, id: twin.id, text: twin.text } : widget;
  });
  return align(expected, steadied);
}

function fewestMoves(pairs: [Placed, Placed][]): Change[] {
  const chain = longestChain(pairs.map(([left, right]) => [left.index, right.index]));
  const stayed = new Set(chain.map(([index]) => index));
  return pairs
    .filter(([left]) => !stayed.has(left.index))
    .map(([left, right]) => ({ property: 'order', ...left, other: right.widget, otherIndex: right.index }));
}

/** Where the widgets that changed stand in one build's state, as far as they are drawn. */
export function indexesOn(build: 'golden' | 'candidate', changes: readonly Change[]): number[] {
  const indexes = changes.flatMap((change) => {
    if (isEffect(change.widget) || change.widget.role === 'page') return [];
    if (change.property === 'presence') return change.added === (build === 'candidate') ? change.index : [];
    return build === 'golden' ? change.index : change.otherIndex;
  });
  return [...new Set(indexes)];
}
