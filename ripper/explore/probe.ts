import type { Runner, Session } from '../../src/browser/runner.ts';
import type { Build } from '../../src/browser/targets/build.ts';
import { type AvailableAction, nameOfAction } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { View } from '../../src/model/view.ts';
import { Actor, ESCAPE } from './actor.ts';
import type { ModelBuilder } from './model-builder.ts';
import { changeBetween, changesContent } from './step-effect.ts';

/** An available action that has been seen and not yet tried. */
export interface UntriedEvent {
  id: string;
  available: AvailableAction;
  /** Ways to get to it, the shortest first. The last is the one on which it was seen. */
  paths: string[][];
}

/** A view, and how a new test would get there. */
export interface ReachedView {
  view: View;
  paths: string[][];
}

export interface Probe {
  event: UntriedEvent;
  before: View;
  after: View;
  /** What Escape then did, where the event had opened something. */
  escaped?: View;
  sightings: ReachedView[];
}

/** Untried events that one path leads to. */
export interface ProbeBatch {
  path: string[];
  /** The end of the path that only opens things, and can be taken again. */
  reaching: string[];
  events: UntriedEvent[];
  /** Menus that hold disabled events, to look into after each event. */
  peeks: string[][];
  /** Go on without a reload for as long as the next event can be reached. */
  thrifty: boolean;
}

export interface RipContext {
  runner: Runner;
  build: Build;
  modelBuilder: ModelBuilder;
}

export interface ProbeBatchResult {
  probes: Probe[];
  unreached: UntriedEvent[];
  /** Left when the budget ran out. */
  untried: UntriedEvent[];
}

export async function runProbeBatch(
  batch: ProbeBatch,
  { runner, build, modelBuilder }: RipContext,
  budget: Budget,
): Promise<ProbeBatchResult> {
  const result: ProbeBatchResult = { probes: [], unreached: [], untried: [...batch.events] };
  while (result.untried.length > 0 && !budget.spent) {
    const visit = (session: Session): Promise<ProbeBatchResult> =>
      tryInTurn(new Actor(session, modelBuilder), batch, result.untried, budget);
    const done = await runner.run(build, { actions: true, learn: true, budget }, visit);
    if (!done) break;
    result.probes.push(...done.probes);
    result.unreached.push(...done.unreached);
    result.untried = done.untried;
  }
  return result;
}

/** Tries as many of the events as one load allows. */
async function tryInTurn(
  actor: Actor,
  batch: ProbeBatch,
  events: UntriedEvent[],
  budget: Budget,
): Promise<ProbeBatchResult> {
  const { session } = actor;
  if (!(await actor.doAll(batch.path))) return { probes: [], unreached: events, untried: [] };
  const result: ProbeBatchResult = { probes: [], unreached: [], untried: [...events] };
  const start = session.view;
  let untouched = true;
  for (const next of events) {
    if (budget.spent || (!untouched && !(batch.thrifty && (await comeBack(actor, batch, start, next))))) break;
    const probe = await tryOut(actor, batch, next);
    if (!probe && !untouched) break;
    result.untried.shift();
    if (probe) result.probes.push(probe);
    else result.unreached.push(next);
    untouched &&= !session.ended && leavesNoTrace(next, start, session.view);
  }
  return result;
}

/** A control may change hidden state, such as the clipboard. A speculative action with no visible effect has none. */
function leavesNoTrace({ available }: UntriedEvent, start: View, now: View): boolean {
  return available.speculative === true && !changesContent(changeBetween(start, now));
}

async function comeBack(actor: Actor, batch: ProbeBatch, start: View, next: UntriedEvent): Promise<boolean> {
  if (!actor.canDo(next.id)) {
    const from = batch.reaching.findLastIndex((id) => actor.canDo(id));
    if (from === -1 || !(await actor.doAll(batch.reaching.slice(from)))) return false;
  }
  // With something else open, any click would seem to have the effect of closing it.
  const strays = actor.modelBuilder
    .newlyOpen(start, actor.session.view)
    .filter((available) => available.action.widget !== undefined);
  const windows = new Set(start.actions.map(({ container }) => container?.name));
  return (
    actor.canDo(next.id) && strays.every(({ container }) => !next.available.speculative && windows.has(container?.name))
  );
}

async function tryOut(actor: Actor, batch: ProbeBatch, event: UntriedEvent): Promise<Probe | undefined> {
  const { session, modelBuilder } = actor;
  const from = session.steps.length;
  const sight = (): ReachedView => {
    const all = session.steps.map(({ event }) => event);
    return { view: session.view, paths: [[...batch.path, ...all.slice(from)], all] };
  };

  await prepare(actor, event);
  const sightings = [sight()];
  const before = session.view;
  if (!(await actor.do(event.id))) return undefined;
  const probe: Probe = { event, before, after: session.view, sightings };
  const arrival = sight();
  sightings.push(arrival);

  const opened = modelBuilder.newlyOpen(before, session.view).some(({ container }) => container !== undefined);
  if (opened) {
    if (await actor.do(ESCAPE)) probe.escaped = session.view;
  } else if (!event.available.speculative) {
    for (const peek of batch.peeks) {
      if (await actor.doAll(peek))
        sightings.push({
          view: session.view,
          paths: [[...(arrival.paths[0] ?? []), ...peek], ...sight().paths.slice(1)],
        });
      if (peek !== batch.peeks.at(-1) || batch.thrifty) await actor.do(ESCAPE);
    }
  }
  return probe;
}

/** A form's button needs its fields filled, and a key in a field needs some text there. */
async function prepare(actor: Actor, { id, available }: UntriedEvent): Promise<void> {
  await actor.fillFormOf(id);
  const { gesture, widget } = available.action;
  if (gesture !== 'key' || widget === undefined) return;
  const typing = id.replace(nameOfAction(available.action), () => nameOfAction({ gesture: 'type', widget }));
  if (actor.session.steps.at(-1)?.event !== typing) await actor.do(typing);
}
