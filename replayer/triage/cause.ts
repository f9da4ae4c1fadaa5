import type { Step } from '../../src/model/action.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import {
  type DifferenceInContext,
  type Exported,
  familySpotOf,
  keyOf,
  knocksOn,
  lastEventOf,
  occasionOf,
  occursIn,
  type Seen,
  spotOf,
} from './causes.ts';
import { isInData, type Signatures, signaturesOf } from './signatures.ts';

/** How surely a cause accounts for a difference. */
export const FIT = { none: 0, alike: 1, sameEvent: 2, same: 3 } as const;

/** A difference in one of these is reason enough for a step on its widget to fail. */
const BARS_THE_WAY = ['presence', 'enabled', 'role', 'name', 'layout'];

/** One difference, after the steps that showed it. What is needed to match it to causes is computed once. */
export class CauseEntry {
  readonly key: string;
  readonly spot: string;
  readonly family: string;
  private known: Signatures | undefined;

  constructor(
    readonly difference: DifferenceInContext,
    readonly steps: readonly Step[],
  ) {
    this.key = `${occasionOf(difference, steps)}\n${keyOf(difference)}`;
    this.spot = spotOf(difference);
    this.family = familySpotOf(difference);
  }

  get signatures(): Signatures {
    this.known ??= signaturesOf(this.difference, this.steps);
    return this.known;
  }
}

export function entriesOf({ steps, differences }: Seen): CauseEntry[] {
  return differences.map((difference) => new CauseEntry(difference, steps));
}

/** A confirmed symptom, and the evidence by which other differences are known to be due to it. */
export class Cause<S extends Exported = Exported> {
  readonly knocksOn: boolean;
  readonly own: CauseEntry[];
  private readonly keys = new Set<string>();
  private readonly spots = new Set<string>();
  private readonly families = new Set<string>();
  /** The families in which it changes what the app holds. */
  private readonly data = new Set<string>();
  private readonly local = new Set<string>();
  private readonly global = new Set<string>();
  /** By place, its differences that may keep a step from its widget. */
  private readonly obstacles = new Map<string, DifferenceInContext[]>();

  constructor(readonly symptom: S) {
    this.knocksOn = knocksOn(symptom);
    this.own = entriesOf(symptom);
    for (const { key, spot, family, difference, signatures } of this.own) {
      this.keys.add(key);
      this.spots.add(spot);
      this.families.add(family);
      if (isInData(difference)) this.data.add(family);
      for (const signature of signatures.local) this.local.add(signature);
      for (const signature of signatures.global) this.global.add(signature);
      if (BARS_THE_WAY.includes(difference.property))
        getOrCreate(this.obstacles, difference.place, (): DifferenceInContext[] => []).push(difference);
    }
  }

  get steps(): readonly Step[] {
    return this.symptom.steps;
  }

  fit(entry: CauseEntry): number {
    if (this.keys.has(entry.key)) return FIT.same;
    const isTriggered = occursIn(this.steps, entry.steps);
    const isSameEvent = lastEventOf(this.steps) === lastEventOf(entry.steps);
    if (isSameEvent && (this.families.has(entry.family) || (this.knocksOn && isTriggered))) return FIT.sameEvent;
    return this.isAlike(entry, isTriggered) ? FIT.alike : FIT.none;
  }

  /** Whether its words come up again in the difference: in a text that has grown from them, or anywhere else. */
  isEchoedBy(entry: CauseEntry): boolean {
    return (entry.difference.context?.hasGrown === true && this.spots.has(entry.spot)) || this.swapsAlike(entry);
  }

  private swapsAlike({ signatures }: CauseEntry): boolean {
    return signatures.global.some((signature) => this.global.has(signature));
  }

  /** Differences that come from different events have one cause only where something else says so. */
  private isAlike(entry: CauseEntry, isTriggered: boolean): boolean {
    const { steps, survivable, differences } = this.symptom;
    const { difference, signatures, family } = entry;
    if (signatures.local.some((signature) => this.local.has(signature))) return true;
    const scene = steps.slice(0, -1);
    const isSameScene = occursIn(scene, entry.steps);
    if (difference.kind === 'unreachable') {
      const isSameObstacle = differences.some(
        ({ kind, actual }) => kind === 'unreachable' && actual === difference.actual,
      );
      return (isSameObstacle && isSameScene) || (isTriggered && this.bars(difference));
    }
    // A list that earlier steps have made wrong stays wrong, whichever control pages through it.
    if (this.knocksOn)
      return scene.length > 0 && isSameScene && difference.context?.inRow === true && this.data.has(family);
    if (survivable && this.swapsAlike(entry)) return true;
    return isTriggered && this.data.has(family) && (isInData(difference) || !difference.context?.isRewording);
  }

  private bars({ place, widget, actual }: DifferenceInContext): boolean {
    const isReason = (known: DifferenceInContext): boolean =>
      known.widget === widget && (known.property !== 'name' || actual !== 'is covered');
    return this.obstacles.get(place)?.some(isReason) ?? false;
  }
}
