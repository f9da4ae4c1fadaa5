import type { Build } from '../src/browser/build.ts';
import type { Session } from '../src/browser/session.ts';
import type { View } from '../src/browser/view.ts';
import type { Workers } from '../src/browser/workers.ts';
import { nameOfAction, type Offer } from '../src/model/action.ts';
import type { Budget } from '../src/model/budget.ts';
import { Actor, ESCAPE } from './actor.ts';
import type { Catalog } from './catalog.ts';
import { changeBetween, changesContent } from './changes.ts';

/** An offer that has been seen and not yet tried. */
export interface Candidate {
  id: string;
  offer: Offer;
  /** Ways to get to it, the shortest first. The last is the one on which it was seen. */
  paths: string[][];
}

/** A view, and how a new test would get there. */
export interface Sighting {
  view: View;
  paths: string[][];
}

export interface Probe {
  candidate: Candidate;
  before: View;
  after: View;
  /** What Escape then did, where the event had opened something. */
  escaped?: View;
  sightings: Sighting[];
}

/** Candidates that one path leads to. */
export interface Errand {
  path: string[];
  /** The end of the path that only opens things, and can be taken again. */
  reaching: string[];
  candidates: Candidate[];
  /** Menus that hold disabled events, to look into after each candidate. */
  peeks: string[][];
  /** Go on without a reload for as long as the next candidate can be reached. */
  thrifty: boolean;
}

export interface Ground {
  workers: Workers;
  build: Build;
  catalog: Catalog;
}

export interface ErrandResult {
  probes: Probe[];
  unreached: Candidate[];
  /** Left when the budget ran out. */
  untried: Candidate[];
}

export async function runErrand(
  errand: Errand,
  { workers, build, catalog }: Ground,
  budget: Budget,
): Promise<ErrandResult> {
  const result: ErrandResult = { probes: [], unreached: [], untried: [...errand.candidates] };
  while (result.untried.length > 0 && !budget.spent) {
    const visit = (session: Session): Promise<ErrandResult> =>
      tryInTurn(new Actor(session, catalog), errand, result.untried, budget);
    const done = await workers.run(build, { offers: true, learn: true, budget }, visit);
    if (!done) break;
    result.probes.push(...done.probes);
    result.unreached.push(...done.unreached);
    result.untried = done.untried;
  }
  return result;
}

/** Tries as many of the candidates as one load allows. */
async function tryInTurn(actor: Actor, errand: Errand, candidates: Candidate[], budget: Budget): Promise<ErrandResult> {
  const { session } = actor;
  if (!(await actor.doAll(errand.path))) return { probes: [], unreached: candidates, untried: [] };
  const result: ErrandResult = { probes: [], unreached: [], untried: [...candidates] };
  const start = session.view;
  let untouched = true;
  for (const next of candidates) {
    if (budget.spent || (!untouched && !(errand.thrifty && (await comeBack(actor, errand, start, next))))) break;
    const probe = await tryOut(actor, errand, next);
    if (!probe && !untouched) break;
    result.untried.shift();
    if (probe) result.probes.push(probe);
    else result.unreached.push(next);
    untouched &&= !session.ended && leavesNoTrace(next, start, session.view);
  }
  return result;
}

/** A sure event may change what does not show, such as a clipboard. A guess that shows nothing did nothing. */
function leavesNoTrace({ offer }: Candidate, start: View, now: View): boolean {
  return offer.guess === true && !changesContent(changeBetween(start, now));
}

async function comeBack(actor: Actor, errand: Errand, start: View, next: Candidate): Promise<boolean> {
  if (!actor.canDo(next.id)) {
    const from = errand.reaching.findLastIndex((id) => actor.canDo(id));
    if (from === -1 || !(await actor.doAll(errand.reaching.slice(from)))) return false;
  }
  // With something else open, any click would seem to have the effect of closing it.
  const strays = actor.catalog
    .newlyOpen(start, actor.session.view)
    .filter((offer) => offer.action.widget !== undefined);
  const windows = new Set(start.offers.map(({ container }) => container?.name));
  return actor.canDo(next.id) && strays.every(({ container }) => !next.offer.guess && windows.has(container?.name));
}

async function tryOut(actor: Actor, errand: Errand, candidate: Candidate): Promise<Probe | undefined> {
  const { session, catalog } = actor;
  const from = session.steps.length;
  const sight = (): Sighting => {
    const all = session.steps.map(({ event }) => event);
    return { view: session.view, paths: [[...errand.path, ...all.slice(from)], all] };
  };

  await prepare(actor, candidate);
  const sightings = [sight()];
  const before = session.view;
  if (!(await actor.do(candidate.id))) return undefined;
  const probe: Probe = { candidate, before, after: session.view, sightings };
  const arrival = sight();
  sightings.push(arrival);

  const opened = catalog.newlyOpen(before, session.view).some(({ container }) => container !== undefined);
  if (opened) {
    if (await actor.do(ESCAPE)) probe.escaped = session.view;
  } else if (!candidate.offer.guess) {
    for (const peek of errand.peeks) {
      if (await actor.doAll(peek))
        sightings.push({
          view: session.view,
          paths: [[...(arrival.paths[0] ?? []), ...peek], ...sight().paths.slice(1)],
        });
      if (peek !== errand.peeks.at(-1) || errand.thrifty) await actor.do(ESCAPE);
    }
  }
  return probe;
}

/** A form's button needs its fields filled, and a key in a field needs some text there. */
async function prepare(actor: Actor, { id, offer }: Candidate): Promise<void> {
  await actor.fillFormOf(id);
  const { gesture, widget } = offer.action;
  if (gesture !== 'key' || widget === undefined) return;
  const typing = id.replace(nameOfAction(offer.action), () => nameOfAction({ gesture: 'type', widget }));
  if (actor.session.steps.at(-1)?.event !== typing) await actor.do(typing);
}
