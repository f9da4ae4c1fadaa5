import { LOAD } from '../../src/model/action.ts';
import type { ChangeTarget } from '../../src/model/change.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import type { CodeRuns } from './code-runs.ts';
import { Hints, type Named } from './hints.ts';

/** Below this, an event has nothing to do with a change. */
export const LEAST_RELEVANCE = 0.2;

/** A change draws most while a statement of it has not run, and least if the load runs it all: that is compared at once. */
const WEIGHT = { unreached: 1, reached: 0.7, loaded: 0.45 };

/** What the lesser of two kinds of evidence adds to the greater. */
const SECOND_EVIDENCE = 0.5;

/** What an action gets of the closeness, and of the hint, of the step that uncovered it. */
const INHERITED = { closeness: 0.55, hint: 0.45 };

/** A step that uncovered an action, and the probes that it ran. */
export interface Uncoverer extends Named {
  probes: ReadonlySet<number>;
}

const hintsByTarget = new WeakMap<ChangeTarget, Hints>();

/** How much events have to do with the changes, from 0 to 1. It holds for one round, and remembers its answers. */
export class Aim {
  /** Whether a changed function has never been called, or a changed rule has never matched. */
  readonly hasUnrunTarget: boolean;
  private readonly own = new Map<string, number>();
  private readonly inherited = new WeakMap<Uncoverer['probes'], number>();
  private readonly weights: Map<ChangeTarget, number>;

  constructor(
    readonly targets: readonly ChangeTarget[],
    readonly runs: CodeRuns,
    runOnCandidate: ReadonlySet<number> = new Set(),
  ) {
    const weightOf = ({ probe, sites, newSites, handlers = [] }: ChangeTarget): number => {
      const own = [probe ?? [], sites].flat();
      if (!own.every((one) => runs.hasRun(one)) || !newSites.every((one) => runOnCandidate.has(one)))
        return WEIGHT.unreached;
      return [...own, ...handlers].every((one) => runs.by(LOAD).has(one)) ? WEIGHT.loaded : WEIGHT.reached;
    };
    this.weights = new Map(targets.map((target) => [target, weightOf(target)]));
    this.hasUnrunTarget = targets.some(({ probe }) => probe !== undefined && !runs.hasRun(probe));
  }

  weightOf(target: ChangeTarget): number {
    return this.weights.get(target) ?? 0;
  }

  /** Whether an event has run it, and the load does not run all of it. */
  callsForDepth(target: ChangeTarget): boolean {
    const { probe = -1 } = target;
    return (
      this.weightOf(target) > WEIGHT.loaded &&
      [...this.runs.byEvent].some(([event, probes]) => event !== LOAD && probes.has(probe))
    );
  }

  hintOf(target: ChangeTarget, event: Named): number {
    return getOrCreate(hintsByTarget, target, () => new Hints(target.hints)).fitOf(event);
  }

  closenessOf({ near }: ChangeTarget, probes: ReadonlySet<number>): number {
    let best = 0;
    for (const [probe, closeness] of near)
      if (probes.has(probe)) best = Math.max(best, closeness * this.runs.rarityOf(probe));
    return best;
  }

  /** For an action that has not been tried. */
  promiseOf(action: Named, uncoverer?: Uncoverer): number {
    const own = getOrCreate(this.own, action.id, () => this.best((target) => this.hintOf(target, action)));
    if (!uncoverer) return own;
    const inherit = (target: ChangeTarget): number =>
      Math.max(
        INHERITED.closeness * this.closenessOf(target, uncoverer.probes),
        INHERITED.hint * this.hintOf(target, uncoverer),
      );
    const inherited = getOrCreate(this.inherited, uncoverer.probes, () => this.best(inherit));
    return Math.max(own, inherited) + SECOND_EVIDENCE * Math.min(own, inherited);
  }

  private best(relevanceOf: (target: ChangeTarget) => number): number {
    return Math.max(0, ...Array.from(this.weights, ([target, weight]) => weight * relevanceOf(target)));
  }
}
