import { chunk } from 'es-toolkit/array';
import type { AvailableAction } from '../../src/model/action.ts';
import { countUp, getOrCreate, groupBy } from '../../src/model/collections.ts';
import { mayBeValueOfPicker } from './choices.ts';
import type { UntriedEvent } from './probe.ts';

/** Of many like widgets, no more are tried once this many in a row have led to nothing new. */
const PATIENCE = { speculative: 4, links: 6, controls: 40, choices: 3 };

/** A run no longer than this is tried whole. */
const SHORT_RUN = 12;

/** Waves are of a fixed size, so that the model does not depend on the number of workers. */
const WAVE = { certain: 80, certainOfOneRun: 24, speculative: 40, batch: 3, thriftyBatch: 10, thriftyFrom: 40 };

interface LikeWidgets {
  members: number;
  barren: number;
  hasEvent: boolean;
  choseFor: (string | undefined)[];
}

export interface ProbeOutcome {
  isEvent: boolean;
  ledToNews: boolean;
  /** What it changed, if it went away on being used, as a picker's values do. */
  choseFor: string | undefined;
}

/** The events that wait to be tried, nearest to the start first. */
export class Frontier {
  private waiting: UntriedEvent[] = [];
  private readonly runs = new Map<string, LikeWidgets>();
  private taken = 0;

  get size(): number {
    return this.waiting.length;
  }

  list(): readonly UntriedEvent[] {
    return this.waiting;
  }

  add(event: UntriedEvent): void {
    this.runOf(event.available).members++;
    this.waiting.push(event);
  }

  putBack(events: UntriedEvent[]): void {
    this.waiting.unshift(...events);
  }

  noteResult(available: AvailableAction, { isEvent, ledToNews, choseFor }: ProbeOutcome): void {
    const run = this.runOf(available);
    run.choseFor.push(choseFor);
    run.hasEvent ||= isEvent;
    run.barren = ledToNews ? 0 : run.barren + 1;
  }

  /** Takes out the events of like widgets of which enough have been tried. */
  takeAlike(): UntriedEvent[] {
    return this.take(({ available }) => {
      const { members, barren, hasEvent, choseFor } = this.runOf(available);
      const areValues = choseFor.length >= PATIENCE.choices && choseFor.every((one) => one && one === choseFor[0]);
      if (areValues && mayBeValueOfPicker(available, members)) return true;
      const patience =
        available.speculative && !hasEvent
          ? PATIENCE.speculative
          : available.leadsTo
            ? PATIENCE.links
            : PATIENCE.controls;
      // Any text may be a button, but few have a second gesture, and like ones agree on that.
      const isLongShot =
        available.speculative === true && (available.action.gesture !== 'click' || available.action.stay === true);
      return (members > SHORT_RUN || isLongShot) && barren >= patience;
    });
  }

  takeAll(): UntriedEvent[] {
    return this.take(() => true);
  }

  /** The next events, in batches that share a path. On a large GUI they are `thrifty`: a batch shares one page load. */
  takeWave(): { batches: UntriedEvent[][]; thrifty: boolean } {
    const counts = new Map<LikeWidgets, number>();
    const takeSome = (speculative: true | undefined, most: number, ofOneRun: number): UntriedEvent[] => {
      let size = 0;
      return this.take(({ available }) => {
        const run = this.runOf(available);
        const isSample = run.choseFor.length === 0 && mayBeValueOfPicker(available, run.members);
        return (
          available.speculative === speculative &&
          countUp(counts, run) < (isSample ? PATIENCE.choices : ofOneRun) &&
          size++ < most
        );
      });
    };
    const certain = takeSome(undefined, WAVE.certain, WAVE.certainOfOneRun);
    const speculative = takeSome(true, WAVE.speculative, PATIENCE.speculative);
    this.taken += certain.length;
    const thrifty = this.taken >= WAVE.thriftyFrom;
    const batchesOf = (events: UntriedEvent[], most: number): UntriedEvent[][] =>
      [...groupBy(events, ({ paths }) => paths[0]?.join()).values()].flatMap((group) => chunk(group, most));
    return {
      batches: [
        ...batchesOf(certain, thrifty ? WAVE.thriftyBatch : WAVE.batch),
        ...batchesOf(speculative, 2 * WAVE.thriftyBatch),
      ],
      thrifty,
    };
  }

  private take(wanted: (event: UntriedEvent) => boolean): UntriedEvent[] {
    const sorted = groupBy(this.waiting, wanted);
    this.waiting = sorted.get(false) ?? [];
    return sorted.get(true) ?? [];
  }

  private runOf({ action, family }: AvailableAction): LikeWidgets {
    return getOrCreate(
      this.runs,
      `${action.gesture} ${action.gesture === 'key' ? action.value : action.stay} ${family}`,
      () => ({ members: 0, barren: 0, hasEvent: false, choseFor: [] }),
    );
  }
}
