import { maxBy } from 'es-toolkit/array';
import type { AvailableAction } from '../../src/model/action.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import { type Aim, LEAST_RELEVANCE, type Uncoverer } from '../aim/aim.ts';
import type { History } from './history.ts';
import type { Learner } from './learner.ts';
import { mayOpenNewPage, TIERS } from './priority.ts';

/** An action that is worth less than a plain control is worth less also where it is near a change. */
const PLAIN_WORTH = 3;

/** What is left of an action's worth for each like one that has been tried, unless the changed code names it outright. */
const [NAMESAKE_DECAY, NAMED] = [0.55, 0.7];

/** The actions of a round are worth at least this share of its best. */
const SHARE_OF_BEST = 0.4;

/** A disabled event is worth looking at again from this promise on. What stands beside it gets a share of that. */
const LOCKED = { least: 0.35, forSiblings: 0.8, bonus: 0.1 };

/** Changed code that has not run is most likely on a page that has not been seen, whatever the way there is called. */
const NEW_PAGE = 0.5;

/** How much trying an action is likely to bring a walk closer to a change. */
export class AimedPriority {
  private readonly uncoverers = new Map<string, Uncoverer>();

  /** `history` is the walk's own, which knows the probes of steps that the aim has not heard of yet. */
  constructor(
    private readonly aim: Aim,
    private readonly learner: Learner,
    private readonly history?: History,
  ) {}

  /** The least worth that a round takes up, given its best. */
  static tierOf(best: number): number {
    return Math.max(LEAST_RELEVANCE, best * SHARE_OF_BEST);
  }

  /** For all the actions of one choice. */
  worths(): (id: string, available: AvailableAction) => number {
    const { paths, windows } = this.learner.modelBuilder;
    const locked = this.bestLocked();
    const opener = locked && paths.to(locked.id).at(-1);
    return (id, available) => {
      const last = paths.to(id).at(-1);
      const promise = this.aim.promiseOf(
        { id, ...available.action, leadsTo: available.leadsTo },
        this.uncovererOf(last),
      );
      const asKey =
        opener && last === opener ? Math.max(locked.promise * LOCKED.forSiblings, promise) + LOCKED.bonus : 0;
      const repeats = promise >= NAMED ? 0 : this.learner.frontier.countsOf(available, 'namesakes').tried;
      const worth = this.learner.worthOf(available);
      const isNewPage = this.aim.hasUnrunTarget && worth >= TIERS.main && mayOpenNewPage(available, windows);
      return Math.max(
        Math.max(promise, asKey) * NAMESAKE_DECAY ** repeats * Math.min(1, worth / PLAIN_WORTH) ** 0.75,
        isNewPage ? NEW_PAGE : 0,
      );
    };
  }

  /** Whether a known event has run code near a change, or is named there. */
  isNear(id: string): boolean {
    const event = this.uncovererOf(id);
    return event !== undefined && this.aim.promiseOf(event, event) >= LEAST_RELEVANCE;
  }

  /** The most promising event that has been seen only disabled. */
  bestLocked(): { id: string; promise: number } | undefined {
    const locked = this.learner
      .lockedActions()
      .map(([id, { action }]) => ({ id, promise: this.aim.promiseOf({ id, ...action }) }));
    return maxBy(
      locked.filter(({ promise }) => promise >= LOCKED.least),
      ({ promise }) => promise,
    );
  }

  private uncovererOf(id: string | undefined): Uncoverer | undefined {
    const event = this.learner.modelBuilder.events.get(id ?? '');
    if (!event) return undefined;
    return getOrCreate(this.uncoverers, event.id, () => {
      const { steps = [], views = [] } = this.history ?? {};
      const own = views[steps.findIndex((step) => step.event === id) + 1 || -1]?.probes;
      return { ...event, probes: this.aim.runs.byEvent.get(event.id) ?? new Set(own) };
    });
  }
}
