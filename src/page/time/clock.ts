import { STEP_MS } from '../../model/time.ts';
import type { Realm } from '../protocol.ts';

/** A loop that waits for the clock to move would hang on one that stands still. */
const READS_BEFORE_DRIFT = 20_000;
const DRIFT_MS_A_READ = 0.01;

let elapsed = 0;
let reads = 0;

/** Milliseconds since the test began. */
export function now(): number {
  return elapsed;
}

export function advanceTo(time: number): void {
  if (time <= elapsed) return;
  elapsed = time;
  reads = 0;
}

export function advanceToNextStep(): void {
  advanceTo((Math.floor(elapsed / STEP_MS) + 1) * STEP_MS);
}

function read(): number {
  if (++reads > READS_BEFORE_DRIFT) elapsed += DRIFT_MS_A_READ;
  return elapsed;
}

export function installClock(realm: Realm, start: number): void {
  const RealDate = realm.Date;
  const realDateNow = RealDate.now;
  const dateNow = (): number => Math.floor(start + read());
  const loadedAt = elapsed;
  const sinceLoad = (): number => read() - loadedAt + 1;

  RealDate.now = dateNow;
  realm.Date = new Proxy(RealDate, {
    apply: (): string => new RealDate(dateNow()).toString(),
    construct: (target, parameters, newTarget): object =>
      Reflect.construct(target, parameters.length ? parameters : [dateNow()], newTarget),
  });
  RealDate.prototype.constructor = realm.Date;
  realm.performance.now = sinceLoad;
  // Frameworks compare an event's time with the clock, to drop events older than their listener.
  Object.defineProperty(realm.Event.prototype, 'timeStamp', { get: sinceLoad });
  shiftCookieExpiry(realm, () => realDateNow() - dateNow());
}

/** The browser judges a cookie's expiry by the real date, and the app sets it by ours. */
function shiftCookieExpiry(realm: Realm, shiftMs: () => number): void {
  const cookie = Object.getOwnPropertyDescriptor(realm.Document.prototype, 'cookie');
  const shifted = (whole: string, date: string): string => {
    const time = Date.parse(date);
    return Number.isNaN(time) ? whole : `; expires=${new Date(time + shiftMs()).toUTCString()}`;
  };
  Object.defineProperty(realm.Document.prototype, 'cookie', {
    ...cookie,
    set(this: Document, value: unknown): void {
      cookie?.set?.call(this, String(value).replace(/;\s*expires=([^;]+)/i, shifted));
    },
  });
}
