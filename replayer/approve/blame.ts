import { uniq } from 'es-toolkit/array';
import { type Change, changesBetween, type Rules } from '../../oracles/index.ts';
import { keyOfStep, type Step } from '../../src/model/action.ts';
import { groupBy } from '../../src/model/collections.ts';
import type { Reach } from '../../src/model/evidence.ts';
import type { Difference, Finding, Folded } from '../../src/model/finding.ts';
import { describeWidget, type Widget } from '../../src/model/state.ts';
import { templateOf } from '../../src/model/template.ts';
import { occasionOf, spotOf } from '../triage/causes.ts';

export interface Ruling {
  finding: Finding;
  reach: Reach;
  isApproved: boolean;
}

/** A difference as a finding lists it. */
interface Listed {
  ruling: Ruling;
  difference: Difference;
}

/** All that the findings of a run list, by the event and the spot. */
export type ShownValues = ReadonlyMap<string, Listed[]>;

export function shownBy(rulings: readonly Ruling[]): ShownValues {
  const all = rulings.flatMap((ruling) =>
    [ruling.finding, ...(ruling.finding.folded ?? [])].flatMap(({ steps, differences }) =>
      differences.map((difference) => ({ ruling, difference, steps })),
    ),
  );
  return groupBy(all, ({ difference, steps }) => keyOf(difference, steps));
}

/** Follows one test, and tells for each of its differences which findings showed it. */
export class Blame {
  /** By step and spot. A difference that stays is listed only under the event that brought it. */
  private readonly matched: Map<string, Listed[]>[] = [];

  constructor(
    private readonly shown: ShownValues,
    private readonly rules: Rules,
  ) {}

  /** The findings that list this difference after the last of the steps, with these values. */
  ownersOf(steps: readonly Step[], difference: Difference, change?: Change): Ruling[] {
    const spot = spotOf(difference);
    const isSame = (listed: Listed): boolean => this.isSame(listed, difference, change);
    const hasStayed = (listed: Listed): boolean =>
      difference.property === 'order' ? listed.difference.widget === difference.widget : isSame(listed);
    const carried = this.matched[steps.length - 1]?.get(spot)?.filter(hasStayed) ?? [];
    const found = carried.length > 0 ? carried : (this.shown.get(keyOf(difference, steps))?.filter(isSame) ?? []);
    const here = this.matched[steps.length] ?? new Map<string, Listed[]>();
    this.matched[steps.length] = here.set(spot, uniq([...(here.get(spot) ?? []), ...found]));
    // A finding with more steps may list it too, beside what is its own.
    const fewest = Math.min(...found.map(({ ruling }) => ruling.finding.steps.length));
    return uniq(found.map(({ ruling }) => ruling)).filter(({ finding }) => finding.steps.length === fewest);
  }

  private isSame({ ruling, difference: listed }: Listed, difference: Difference, change?: Change): boolean {
    // A crash is known by its place, which is its message without numbers and ids.
    if (difference.kind === 'crash') return true;
    if (listed.expected !== difference.expected) return false;
    if (change?.property === 'presence' && change.added) {
      const { added } = ruling.reach;
      if (!added) return listed.widget === difference.widget;
      return added.some((widget) => describeWidget(widget) === listed.widget && this.agree(widget, change.widget));
    }
    if (listed.widget !== difference.widget) return false;
    if (listed.actual === difference.actual) return true;
    if (!change || change.property === 'presence') return false;
    // A position quotes the neighbour, whose numbers may vary.
    if (change.property === 'order') return templateOf(listed.actual ?? '') === templateOf(difference.actual ?? '');
    return this.agree({ ...change.other, [change.property]: listed.actual }, change.other);
  }

  /** Whether they differ only in what is masked. */
  private agree(then: Widget, now: Widget): boolean {
    return changesBetween([{ ...then, id: now.id }], [now], this.rules).length === 0;
  }
}

/** Whether the finding's own steps now show other values where it showed its own. */
export function hasChanged({ steps, differences }: Finding, strays: readonly Folded[]): boolean {
  const spots = new Set(differences.map(spotOf));
  const path = steps.map(keyOfStep).join();
  return strays.some(
    (stray) => stray.differences.some((one) => spots.has(spotOf(one))) && stray.steps.map(keyOfStep).join() === path,
  );
}

/** A difference is approved only if every finding that lists it is. */
export function areApproved(owners: readonly Ruling[]): boolean {
  return owners.length > 0 && owners.every(({ isApproved }) => isApproved);
}

function keyOf(difference: Difference, steps: readonly Step[]): string {
  return `${occasionOf(difference, steps)}\n${spotOf(difference)}`;
}
