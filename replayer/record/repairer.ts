import { Actor, ESCAPE } from '../../ripper/explore/actor.ts';
import type { ModelBuilder } from '../../ripper/explore/model-builder.ts';
import type { Path } from '../../ripper/explore/paths.ts';
import { BACK, type Way, waysFrom } from '../../ripper/explore/ways.ts';
import { routeAlong } from '../../ripper/graph/collapse.ts';
import type { Session } from '../../src/browser/runner.ts';
import type { Repair } from '../plan/strategy.ts';
import { expandEvent, type RouteOf } from './expand.ts';
import { unlockersOf } from './unlockers.ts';

const MOST_DETOURS = 3;
const DETOUR_DEPTH = 3;
const MOST_UNLOCKERS = 3;

/** When nothing is known to lead to an event, these lead out of wherever the test has got to. */
const WAYS_OUT = [ESCAPE, 'close the window', BACK];

/** Brings an event within reach where the page is not as the model expects. */
export class Repairer extends Actor {
  /** Fields that the test has emptied, or given a value, on purpose. */
  protected readonly spared = new Set<string | undefined>();

  constructor(
    session: Session,
    modelBuilder: ModelBuilder,
    private readonly repair: Repair = 'thorough',
  ) {
    super(session, modelBuilder);
  }

  protected readonly hasRun = (event: string): boolean => this.session.steps.some((step) => step.event === event);

  private readonly routeOf: RouteOf = (event) =>
    routeAlong(
      this.isOnPageOf(event) ? this.pathOnPage(event) : this.modelBuilder.paths.to(event),
      this.modelBuilder.isStructural,
    );

  private isOnPageOf(event: string): boolean {
    return this.modelBuilder.pageOf(event) === this.modelBuilder.pageIn(this.session.view);
  }

  /** The end of the event's path, after its last move to another page. A link that filters the page stays in. */
  private pathOnPage(event: string): Path {
    const { modelBuilder } = this;
    const path = modelBuilder.paths.to(event);
    const pages = path.map((id) => modelBuilder.events.get(id)?.leadsTo);
    const pageBefore = (index: number): string | undefined =>
      pages.slice(0, index).findLast(Boolean) ?? modelBuilder.windows.start;
    return path.slice(pages.findLastIndex((page, index) => page && page !== pageBefore(index)) + 1);
  }

  /** Tries ever more thorough ways until the event can be performed. */
  protected async bringUp(event: string): Promise<boolean> {
    const needs = (): string[] => this.routeOf(event).needs;
    const isThorough = this.repair === 'thorough';
    const ways = [
      () => this.uncover(event),
      () => this.fillFormOf(event, this.spared),
      () => this.travel(event),
      () => this.follow(expandEvent(event, this.routeOf, this.hasRun)),
      () => needs().length > 0 && this.follow(expandEvent(event, this.routeOf, (need) => need !== needs().at(-1))),
      () => isThorough && this.detourTo(event),
      () => needs().length > 1 && this.followWholeChain(event),
      () => isThorough && this.unlock(event),
    ];
    for (const way of ways) {
      if (this.canDo(event) || this.session.ended) break;
      await way();
    }
    return this.canDo(event);
  }

  /** Goes straight to the event's page, from another one. */
  private async travel(event: string): Promise<void> {
    const { modelBuilder } = this;
    const onPage = [...this.pathOnPage(event).filter((id) => !modelBuilder.events.get(id)?.leadsTo), event];
    if (this.isOnPageOf(event) || onPage.some((id) => this.available(id))) return;
    const wayThere = (): Way | undefined => waysFrom(this.session, modelBuilder).get(onPage[0] ?? '');
    const way = wayThere() ?? ((await this.escape()) ? wayThere() : undefined);
    for (const move of way?.moves ?? []) if (!(await this.do(move))) return;
  }

  private followWholeChain(event: string): Promise<void> {
    return this.follow(
      expandEvent(event, this.routeOf, () => false),
      false,
    );
  }

  /** The way to an event is known only from the start. Where the test has barred it, another event may clear it. */
  private async unlock(goal: string): Promise<void> {
    const { needs } = this.routeOf(goal);
    const ran = this.session.steps.map(({ event }) => event);
    for (const event of unlockersOf(goal, needs, ran, this.modelBuilder).slice(0, MOST_UNLOCKERS)) {
      await this.follow(expandEvent(event, this.routeOf, () => true));
      if (!(await this.do(event))) continue;
      await this.follow(expandEvent(goal, this.routeOf, () => true));
      if (!this.canDo(goal) && needs.length > 0) await this.followWholeChain(goal);
      if (this.canDo(goal)) return;
    }
  }

  /** Performs all of an expansion but its last event. With `leaping`, what is already done is left out. */
  private async follow(expansion: string[], leaping = true): Promise<void> {
    const goal = expansion.at(-1) ?? '';
    for (let position = 0; position < expansion.length - 1 && !this.canDo(goal); position++) {
      await this.uncover(expansion[position] ?? '');
      position = this.furthestInReach(expansion, position, leaping);
      const next = expansion[position] ?? '';
      if (position === expansion.length - 1) return;
      if (!this.canDo(next) && this.repair === 'thorough') await this.detourTo(next);
      if (!this.canDo(next)) return;
      await this.doOnWayTo(next, expansion[position + 1]);
    }
  }

  /** A menu that is open already need not be opened, and opening it again may close it. */
  private furthestInReach(expansion: string[], from: number, leaping: boolean): number {
    let furthest = from;
    let passedAnEvent = false;
    for (const [index, id] of expansion.entries()) {
      if (index < from) continue;
      const isShownGoal = index === expansion.length - 1 && this.available(id)?.access === 'disabled' && !passedAnEvent;
      if (isShownGoal || (this.canDo(id) && (!passedAnEvent || (leaping && !this.modelBuilder.isStructural(id)))))
        furthest = index;
      passedAnEvent ||= !this.modelBuilder.isStructural(id);
    }
    return furthest;
  }

  private async uncover(event: string): Promise<void> {
    if (this.available(event)?.access === 'covered')
      await (this.repair === 'quick' ? this.escape() : this.detourTo(event));
  }

  /** Takes events that were seen to enable the goal, or to enable one that does. */
  private async detourTo(goal: string): Promise<void> {
    const tried = new Set<string>();
    for (let detour = 0; detour < MOST_DETOURS && !this.canDo(goal); detour++) {
      const inTheWay = this.available(goal)?.access === 'covered';
      const waysOut = WAYS_OUT.filter(
        (id) =>
          this.canDo(id) && !tried.has(id) && (id !== ESCAPE || inTheWay) && (id !== BACK || !this.isOnPageOf(goal)),
      );
      const next =
        (inTheWay && waysOut[0] === ESCAPE && this.modelBuilder.events.has(ESCAPE)
          ? ESCAPE
          : this.firstHopTo(goal, tried)) ?? waysOut[0];
      if (!next) return;
      // Each Back leads one page further, so it is worth repeating.
      if (next !== BACK) tried.add(next);
      await this.fillFormOf(next);
      await this.do(next);
    }
  }

  private firstHopTo(goal: string, tried: ReadonlySet<string>): string | undefined {
    const { modelBuilder } = this;
    const sideEffects = (id: string): number =>
      this.modelBuilder.isStructural(id) ? 0 : 1 + modelBuilder.relationsOf(id).changes.size;
    const isThere = this.isOnPageOf(goal);
    const usable = [...modelBuilder.events.values()].filter(
      ({ id, kind, gesture, leadsTo }) =>
        !(isThere && leadsTo && leadsTo !== modelBuilder.pageOf(goal)) &&
        gesture !== 'reload' &&
        kind !== 'terminal' &&
        !tried.has(id) &&
        id !== ESCAPE &&
        id !== goal,
    );
    let goals = [goal];
    for (let depth = 0; depth < DETOUR_DEPTH; depth++) {
      const wanted = goals;
      goals = usable
        .map(({ id }) => id)
        .filter((id) => wanted.some((next) => modelBuilder.relationsOf(id).enables.has(next)));
      const [best] = goals.filter((id) => this.canDo(id)).sort((a, b) => sideEffects(a) - sideEffects(b));
      if (best) return best;
    }
    return undefined;
  }
}
