import type { AvailableAction } from '../../src/model/action.ts';
import { GESTURES } from '../../src/model/gestures/index.ts';
import type { Aim } from '../aim/aim.ts';
import { AimedPriority } from './aimed-priority.ts';
import { type History, keepsTo } from './history.ts';
import { pathOf } from './known-routes.ts';
import type { Learner } from './learner.ts';
import { type Way, waysFrom } from './ways.ts';

/** A way that costs more than this is no cheaper than a new test. */
const LONGEST_WAY = 7;

/** What a change has just brought up is worth more, since it may be gone after the next step. */
const FOLLOW_UP = { factor: 4, leastWorth: 2.5 };

/** An aimed walk minds the way less: one that costs this much halves an action's worth. */
const AIMED_WAY = 6;

const HERE: Way = { moves: [], cost: 0 };

export interface WalkPlan {
  /** The action to try first, at the end of its path. */
  lead: string;
  /** The least worth of the others that it may try. */
  tier: number;
  /** The goals that are left to other walks, by `goalKeyOf`. */
  taken: ReadonlySet<string>;
  /** No new action is begun after so many steps. */
  length: number;
  /** Where the walk is to get to a change, and not to map the app. */
  aim?: Aim;
}

/** An action to try, and the events that lead to it. */
export interface NextAction {
  id: string;
  available: AvailableAction;
  moves: readonly string[];
}

/** Links to one path are one goal, of which one walk is enough. */
export function goalKeyOf(id: string, { leadsTo, speculative }: AvailableAction): string {
  return leadsTo === undefined || speculative ? id : pathOf(leadsTo);
}

/** Chooses what one walk tries next: the action that is worth most for the way to it. */
export class ActionChooser {
  /** Actions that the walk has set out for. */
  readonly sought = new Set<string>();
  /** Actions that its last change has brought up. */
  followUps: ReadonlySet<string> = new Set();
  readonly aimed: AimedPriority | undefined;
  /** Paths that have not led where they once did. */
  private readonly failedPaths = new Set<string>();

  constructor(
    private readonly history: History,
    private readonly learner: Learner,
    private readonly plan: WalkPlan,
  ) {
    this.aimed = plan.aim && new AimedPriority(plan.aim, learner, history);
  }

  next(isAllowed: (id: string) => boolean): NextAction | undefined {
    const { learner, plan } = this;
    const ways = waysFrom(this.history, learner.modelBuilder);
    const worthOf = this.aimed?.worths() ?? ((_id, available): number => learner.worthOf(available));
    let best: { goal: NextAction; score: number } | undefined;
    for (const [id, available] of learner.frontier.waiting) {
      if (this.sought.has(id) || plan.taken.has(goalKeyOf(id, available)) || learner.missedByWalk.has(id)) continue;
      const own = worthOf(id, available);
      const isFollowUp = !this.aimed && this.followUps.has(id);
      const worth = isFollowUp ? Math.max(own, FOLLOW_UP.leastWorth) * FOLLOW_UP.factor : own;
      const way = worth >= plan.tier ? this.wayTo(id, ways) : undefined;
      if (!way || way.cost > LONGEST_WAY) continue;
      const score = this.aimed
        ? worth / (1 + way.cost / AIMED_WAY)
        : (isFollowUp ? worth : learner.scoreOf(id, worth)) / (1 + way.cost);
      if (score > (best?.score ?? 0) && isAllowed(id) && this.mayShowEffect(id, available))
        best = { goal: { id, available, moves: way.moves }, score };
    }
    return best?.goal;
  }

  /** The same goal, from where the walk is now. */
  rerouted(goal: NextAction): NextAction {
    const way = this.wayTo(goal.id, waysFrom(this.history, this.learner.modelBuilder));
    return { ...goal, moves: way?.moves ?? goal.moves };
  }

  /** For a button that has become another as its form was filled in. */
  inPlaceOf({ family, form }: AvailableAction): NextAction | undefined {
    const [id, available] =
      [...this.learner.frontier.waiting].find(
        ([other, one]) =>
          this.followUps.has(other) && !this.sought.has(other) && one.family === family && one.form === form,
      ) ?? [];
    return id && available ? { id, available, moves: [] } : undefined;
  }

  /** A control that merely has another name now, or that another page has too, can wait. */
  noteBroughtUp(actions: readonly AvailableAction[], by: AvailableAction | undefined): void {
    const { frontier, modelBuilder } = this.learner;
    const isUrgent = (one: AvailableAction): boolean => {
      const isCommand = !one.speculative && !one.leadsTo && one.emphasis !== 'low';
      const isUnlike = one.family !== by?.family && frontier.countsOf(one, 'namesakes').tried === 0;
      return this.learner.worthOf(one) >= FOLLOW_UP.leastWorth || (isCommand && isUnlike);
    };
    const ids = actions.filter(isUrgent).map((one) => modelBuilder.idOf(one));
    this.followUps = new Set(ids.filter((id) => frontier.waiting.has(id)));
  }

  noteMissed(id: string): void {
    this.failedPaths.add(String(this.learner.modelBuilder.paths.to(id)));
  }

  /** After other changes, a speculative action may seem to have no effect only because that is there already. */
  private mayShowEffect(id: string, { speculative, action }: AvailableAction): boolean {
    const { modelBuilder } = this.learner;
    const needsCleanState =
      speculative && !(action.gesture === 'key' && action.widget) && !GESTURES[action.gesture].isCheck;
    return !needsCleanState || keepsTo(modelBuilder.paths.to(id), this.history, modelBuilder);
  }

  /** By moves where they lead there, and else by the rest of the event's path. */
  private wayTo(id: string, ways: ReadonlyMap<string, Way>): Way | undefined {
    const { modelBuilder } = this.learner;
    const view = this.history.views.at(-1);
    if (!view) return undefined;
    const shown = modelBuilder.actionsOf(view).get(id);
    const direct = ways.get(id);
    if (direct?.cost === 0 || (shown?.formRole === 'submits' && shown.access === 'disabled')) return HERE;
    const path = modelBuilder.paths.to(id);
    if (this.failedPaths.has(String(path))) return undefined;
    // If its path ends in a change, moves alone show the event only in a test that has made that change.
    if (direct && (path.length === 0 || modelBuilder.isMove(path.at(-1) ?? ''))) return direct;
    const from = path.findLastIndex((event) => ways.has(event));
    const [start, rest] = [ways.get(path[from] ?? ''), path.slice(from)];
    // A path that opens the present page expects it unchanged, and a link to it would not bring that back.
    const page = modelBuilder.pageIn(view);
    if (!start || rest.some((event) => modelBuilder.events.get(event)?.leadsTo === page)) return undefined;
    return { moves: [...start.moves, ...rest], cost: start.cost + 2 * rest.length };
  }
}
