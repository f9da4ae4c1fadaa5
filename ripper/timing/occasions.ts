import { uniq, uniqBy } from 'es-toolkit/array';
import { describeAction, type Step } from '../../src/model/action.ts';
import { disrupted, endpointOf } from '../../src/model/disruption.ts';
import type { Fate } from '../../src/model/fate.ts';
import { waitFor } from '../../src/model/gestures/wait.ts';
import { isWrite } from '../../src/model/state.ts';
import { waitAfter } from '../../src/model/timing.ts';
import type { View } from '../../src/model/view.ts';
import { WRITES } from '../../src/safety/writes.ts';
import type { History } from '../explore/history.ts';
import type { ModelBuilder } from '../explore/model-builder.ts';
import { changeBetween, changesContent } from '../explore/step-effect.ts';
import { chainThrough } from '../graph/chain.ts';
import { stepOrderOf } from '../graph/step-order.ts';

/** A page that loads its every tile by itself has more. */
const MOST_ENDPOINTS_IN_STEP = 8;

interface SeenStep {
  step: Step;
  /** The steps that lead to it: those that it seems to need, and then all that its test took. */
  ways: Step[][];
  /** The endpoint or the timer, which other events may share. */
  subject: string;
}

/** A step that was seen to make a call. A write that `isBlocked` was kept from the server. */
export type CallOccasion = SeenStep & { request: string; isBlocked: boolean };

/** A step that was seen to leave a timer running, and the step that waits for that. */
export type TimerOccasion = SeenStep & { wait: Step };

export type Occasion = CallOccasion | TimerOccasion;

/** Collects the steps that timing events are offered on, and adds those events to the model. */
export class Occasions {
  private readonly known: Map<string, Occasion>;

  constructor(
    private readonly modelBuilder: ModelBuilder,
    private readonly isExcluded: (event: string) => boolean,
    earlier: readonly Occasion[] = [],
  ) {
    this.known = new Map(earlier.map((occasion) => [keyOf(occasion), occasion]));
  }

  get all(): Occasion[] {
    return [...this.known.values()];
  }

  /** Learns from the last step of a test, which may be one that was blocked. */
  note(history: History): void {
    const [step, view] = [history.steps.at(-1), history.views.at(-1)];
    if (!step || !view || !(this.modelBuilder.events.has(step.event) || view.blocked === WRITES)) return;
    const found = [...callsOf(step, view), ...this.timersOf(step, view)].filter((one) => !this.known.has(keyOf(one)));
    const ways = found.length > 0 ? this.waysTo(history) : [];
    for (const occasion of found) {
      this.known.set(keyOf(occasion), { ...occasion, ways });
      for (const id of eventsOf(occasion)) this.modelBuilder.timing.add(id);
    }
  }

  /** A timer that was running before, such as an autosave's, is worth a wait after typing. */
  private timersOf(step: Step, { timers, blocked }: View): TimerOccasion[] {
    if (!timers || blocked || step.gesture === 'wait') return [];
    const occasions = [...timers.set, ...(step.gesture === 'type' ? timers.running : [])].flatMap((delay) => {
      const value = waitFor(delay);
      if (value === undefined) return [];
      const action = { gesture: 'wait', ...(value && { value }) } as const;
      const wait = { event: describeAction(action), ...action, label: describeAction(action) };
      return { step, ways: [], subject: `${timers.set.includes(delay) ? 'set' : 'running'} ${delay}`, wait };
    });
    return uniqBy(occasions, keyOf).filter(({ wait }) => ![wait.gesture, wait.event].some(this.isExcluded));
  }

  private waysTo({ steps, views }: History): Step[][] {
    const { modelBuilder } = this;
    const order = stepOrderOf({ steps, observations: views.map(({ observation }) => observation) });
    const last = steps.length - 1;
    const earlier = [...steps.keys()].slice(0, last);
    const formAt = (index: number): string | undefined =>
      views[index] && modelBuilder.actionsOf(views[index]).get(steps[index]?.event ?? '')?.form;
    const onPage = earlier.slice(earlier.findLastIndex(order.leftPage) + 1);
    const filling = onPage.filter((index) => formAt(last) !== undefined && formAt(index) === formAt(last));
    const mayMatter = (index: number): boolean => {
      const [before, after] = [views[index], views[index + 1]];
      const isEvent = modelBuilder.events.has(steps[index]?.event ?? '');
      return isEvent || (before !== undefined && after !== undefined && changesContent(changeBetween(before, after)));
    };
    const chains = [chainThrough([...filling, last], order).slice(0, -1), earlier.filter(mayMatter)];
    return uniqBy(chains, String).map((chain) => chain.flatMap((index) => steps[index] ?? []));
  }
}

/** A step with a blocked write can be taken only with that write disrupted, and so only if it has no other. */
function callsOf(step: Step, { calls = [], blocked, observation }: View): CallOccasion[] {
  const latest = uniqBy(calls.toSorted().reverse(), endpointOf).reverse();
  const writes = uniq(observation.state.filter(isWrite).map(({ name = '' }) => endpointOf(name)));
  const usable = blocked ? latest.filter((call) => blocked === WRITES && String(writes) === endpointOf(call)) : latest;
  return usable
    .slice(0, MOST_ENDPOINTS_IN_STEP)
    .map((request) => ({ step, ways: [], subject: endpointOf(request), request, isBlocked: blocked !== undefined }));
}

function keyOf(occasion: Occasion): string {
  return eventsOf(occasion)[0] ?? '';
}

export function holdingFate({ isBlocked }: CallOccasion): Fate {
  return isBlocked ? 'unanswered' : 'held';
}

function eventsOf(occasion: Occasion): string[] {
  if ('wait' in occasion) return [waitAfter(occasion.step.event, occasion.wait)];
  const { step, request } = occasion;
  const fates = [holdingFate(occasion), 'server error', 'lost connection'] as const;
  return fates.map((fate) => disrupted(step, { request, fate }).event);
}
