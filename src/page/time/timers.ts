import { getOrCreate } from '../../model/collections.ts';
import { HORIZON_MS, STEP_MS } from '../../model/time.ts';
import type { LongTimers } from '../../model/view.ts';
import type { Realm } from '../protocol.ts';
import { activity, noteActivity } from './activity.ts';
import { advanceTo, now } from './clock.ts';

const LIMITS = {
  /** How far a step runs its timers. A loop that is still going by then is endless. */
  stepSpanMs: STEP_MS - 1000,
  /** How far the usual `wait` runs all of them. */
  waitSpanMs: 2 * STEP_MS + 1000,
  /** A longer one runs all ticks of a loop that is this slow, unless it polls. */
  slowTickMs: 1000,
  ticks: 250,
  frames: 125,
  /** An endless loop may still draw what a step changed, so it gets a few ticks after each. */
  idleTicks: 2,
  /** A loop that sends requests is a poll after this many: few at a load, more for a job that a step began. */
  requestsAtLoad: 2,
  requestsInStep: 10,
};
const FRAME_MS = 16;
const NESTED_MINIMUM_MS = 4;

/** Timers with the same code and delay. That is how a loop is known, whichever way it sets its next timer. */
interface Loop {
  key: string;
  /** `idle` loops change the page only now and then; `restless` ones, such as clocks and polls, never stop. */
  endless?: 'idle' | 'restless';
  ticks: number;
  quietTicks: number;
  requests: number;
  lastTick: number;
}

interface Timer {
  realm: Realm;
  run: () => void;
  due: number;
  delay: number;
  kind: 'timeout' | 'interval' | 'frame';
  loop: Loop;
}

const timers = new Map<number, Timer>();
const loops = new Map<string, Loop>();
const sources = new WeakMap<object, string>();
let lastId = 0;
let phase: 'load' | 'step' | 'wait' = 'load';
let spanEnd: number = LIMITS.stepSpanMs;
/** The longest delay that the present step runs. */
let horizonMs = HORIZON_MS;
let lastIdBeforeStep = 0;
let lastFired: { loop: Loop; mutations: number; requests: number } | undefined;

/** `waitMs` is how long the step waits, if it does. */
export function beginTimers(newPhase: 'load' | 'step', waitMs?: number): void {
  phase = waitMs === undefined ? newPhase : 'wait';
  horizonMs = waitMs === undefined ? HORIZON_MS : waitMs + 1000;
  spanEnd = now() + Math.max(horizonMs, LIMITS.stepSpanMs);
  lastIdBeforeStep = lastId;
  lastFired = undefined;
  for (const loop of allLoops()) Object.assign(loop, { ticks: 0, quietTicks: 0, requests: 0 });
}

function allLoops(): Loop[] {
  return [...loops.values(), ...[...timers.values()].map(({ loop }) => loop)];
}

/** Whether something would happen to a user who waited a few seconds. */
export function hasLongTimers(): boolean {
  return [...timers.values()].some(({ delay }) => delay > HORIZON_MS && delay <= LIMITS.waitSpanMs);
}

/** What a page sets as it loads counts as running before. */
export function longTimers(): LongTimers {
  const long = [...timers].filter(([, { delay }]) => delay > HORIZON_MS);
  const delays = (areNew: boolean): number[] => [
    ...new Set(
      long.flatMap(([id, { delay }]) => ((phase !== 'load' && id > lastIdBeforeStep) === areNew ? delay : [])),
    ),
  ];
  return { set: delays(true), running: delays(false) };
}

/** Gives idle loops their ticks again, since they may have something new to draw. */
export function rouseLoops(): void {
  for (const { loop } of timers.values()) if (loop.endless === 'idle') loop.quietTicks = 0;
}

/** The timer to run next, and how far the clock must jump for it. */
export function nextTimer(): { jumpMs: number; repeats: boolean; fire: () => void } | undefined {
  accountForLastTick();
  let next: [number, Timer] | undefined;
  for (const [id, timer] of timers) {
    if (timer.realm.closed) timers.delete(id);
    else if (mayRun(timer) && (!next || timer.due < next[1].due)) next = [id, timer];
  }
  if (!next) return undefined;
  const [id, timer] = next;
  const repeats = timer.loop.ticks > 0 || timer.loop.endless !== undefined;
  return { jumpMs: Math.max(0, timer.due - now()), repeats, fire: (): void => fire(id, timer) };
}

function accountForLastTick(): void {
  if (!lastFired) return;
  const { loop, mutations, requests } = lastFired;
  if (activity.mutations > mutations) loop.quietTicks = 0;
  if (activity.requests > requests) loop.requests++;
  if (loop.requests >= (phase === 'step' ? LIMITS.requestsInStep : LIMITS.requestsAtLoad)) loop.endless = 'restless';
  lastFired = undefined;
}

function mayRun({ loop, delay, due, kind }: Timer): boolean {
  if (delay > horizonMs) return false;
  // A countdown ends only if it gets all its ticks.
  const isLongWait = horizonMs > LIMITS.waitSpanMs;
  if (isLongWait && delay >= LIMITS.slowTickMs && loop.requests < LIMITS.requestsAtLoad) return due <= spanEnd;
  // Many timers of one loop may be due at one instant, and count as one tick.
  if (due <= loop.lastTick && loop.lastTick === now()) return true;
  if (due > spanEnd || loop.ticks >= (kind === 'frame' ? LIMITS.frames : LIMITS.ticks)) {
    if (loop.ticks > 1 && loop.endless !== 'restless') loop.endless = loop.quietTicks === 0 ? 'restless' : 'idle';
    return false;
  }
  if (loop.endless === 'restless') return (kind === 'frame' || phase === 'wait') && loop.ticks < LIMITS.idleTicks;
  return loop.endless === undefined || loop.quietTicks < LIMITS.idleTicks;
}

function fire(id: number, timer: Timer): void {
  const { loop, realm } = timer;
  advanceTo(timer.due);
  loops.set(loop.key, loop);
  if (loop.lastTick !== now())
    Object.assign(loop, { ticks: loop.ticks + 1, quietTicks: loop.quietTicks + 1, lastTick: now() });
  if (!loop.endless && loop.ticks === 1) rouseLoops();
  // Promise libraries run each callback in a timer with no delay, and that is no poll.
  const requests = timer.delay > NESTED_MINIMUM_MS ? activity.requests : Number.POSITIVE_INFINITY;
  lastFired = { loop, mutations: activity.mutations, requests };
  if (timer.kind === 'interval') timer.due = now() + Math.max(timer.delay, NESTED_MINIMUM_MS);
  else timers.delete(id);
  try {
    timer.run();
  } catch (error) {
    // This is what the browser does with a timer's exception.
    realm.reportError(error);
  }
}

function schedule(
  realm: Realm,
  kind: Timer['kind'],
  handler: TimerHandler,
  wanted: unknown,
  parameters: () => unknown[],
): number {
  const delay = Math.max(0, Math.trunc(Number(wanted)) || 0);
  const callback = typeof handler === 'function' ? handler : new realm.Function(String(handler));
  const source = getOrCreate(sources, callback, () => String(callback));
  const key = `${delay} ${source}`;
  // Libraries wrap all callbacks in the same code, so a timer that no tick of an endless loop has set starts afresh.
  if (loops.get(key)?.endless && loops.get(key)?.ticks === 0) loops.delete(key);
  const loop = getOrCreate(loops, key, (): Loop => ({ key, ticks: 0, quietTicks: 0, requests: 0, lastTick: -1 }));
  // As in the browser, a timer that sets itself again cannot hold the clock still.
  const wait = loop.lastTick === now() ? Math.max(delay, NESTED_MINIMUM_MS) : delay;
  const due = kind === 'frame' ? (Math.floor(now() / FRAME_MS) + 1) * FRAME_MS : now() + wait;
  timers.set(++lastId, { realm, kind, delay, due, loop, run: (): void => callback.apply(realm, parameters()) });
  noteActivity();
  return lastId;
}

export function installTimers(realm: Realm): void {
  const cancel = (id: unknown): void => void timers.delete(Number(id));
  const idleDeadline = (): IdleDeadline => {
    const end = realm.performance.now() + 50;
    return { didTimeout: false, timeRemaining: (): number => Math.max(0, end - realm.performance.now()) };
  };
  Object.assign(realm, {
    setTimeout: (handler: TimerHandler, delay?: number, ...rest: unknown[]): number =>
      schedule(realm, 'timeout', handler, delay, () => rest),
    setInterval: (handler: TimerHandler, delay?: number, ...rest: unknown[]): number =>
      schedule(realm, 'interval', handler, delay, () => rest),
    requestAnimationFrame: (handler: FrameRequestCallback): number =>
      schedule(realm, 'frame', handler, FRAME_MS, () => [realm.performance.now()]),
    requestIdleCallback: (handler: IdleRequestCallback): number =>
      schedule(realm, 'timeout', handler, 1, () => [idleDeadline()]),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  });
}
