import { STEP_MS } from '../../model/time.ts';
import type { Realm } from '../protocol.ts';
import { wrap } from '../wrap.ts';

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
  installIntlClock(realm, dateNow);
  installTemporalClock(realm, dateNow);
}

/** A formatter that is given no date takes the present one. */
function installIntlClock({ Intl: { DateTimeFormat } }: Realm, dateNow: () => number): void {
  const { prototype } = DateTimeFormat;
  wrap(prototype, 'formatToParts', (call, _self, parameters) => {
    if (parameters[0] === undefined) parameters[0] = dateNow();
    return call();
  });
  const boundFormat = Object.getOwnPropertyDescriptor(prototype, 'format')?.get;
  Object.defineProperty(prototype, 'format', {
    get(this: Intl.DateTimeFormat): Intl.DateTimeFormat['format'] {
      const format = boundFormat?.call(this);
      return (date = dateNow()): string => format(date);
    },
  });
}

function installTemporalClock(realm: Realm, dateNow: () => number): void {
  const { Now, Instant } = Reflect.get(realm, 'Temporal') ?? {};
  if (!Now) return;
  Now.instant = (): unknown => Instant.fromEpochMilliseconds(dateNow());
  Now.zonedDateTimeISO = (zone = Now.timeZoneId()): unknown => Now.instant().toZonedDateTimeISO(zone);
  for (const part of ['DateTime', 'Date', 'Time'])
    Now[`plain${part}ISO`] = (zone?: unknown): unknown => Now.zonedDateTimeISO(zone)[`toPlain${part}`]();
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
