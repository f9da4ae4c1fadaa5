import type { AvailableAction } from '../../src/model/action.ts';
import { chunks, countUp, getOrCreate, groupBy } from '../../src/model/collections.ts';
import { mayBeValueOfPicker } from './choices.ts';
import type { UntriedEvent } from './probe.ts';

/** A long run of like widgets is tried until so many of them have led to nothing new. */
const PATIENCE = { guesses: 4, links: 6, controls: 40, choices: 3 };

/** A run no longer than this is tried whole. */
const SHORT_RUN = 12;

/** Waves are of a fixed size, so that the model does not depend on the number of workers. */
const WAVE = { sure: 80, sureOfOneRun: 24, guesses: 40, probeBatch: 3, thriftyProbeBatch: 10, thriftyFrom: 40 };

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

/** The candidates that wait to be tried, nearest to the start first. */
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

  add(candidate: UntriedEvent): void {
    this.runOf(candidate.available).members++;
    this.waiting.push(candidate);
  }

  putBack(candidates: UntriedEvent[]): void {
    this.waiting.unshift(...candidates);
  }

  noteResult(available: AvailableAction, { isEvent, ledToNews, choseFor }: ProbeOutcome): void {
    const run = this.runOf(available);
    run.choseFor.push(choseFor);
    run.hasEvent ||= isEvent;
    run.barren = ledToNews ? 0 : run.barren + 1;
  }

  /** Takes out those of long runs that have shown what they do. */
  takeAlike(): UntriedEvent[] {
    return this.take(({ available }) => {
      const { members, barren, hasEvent, choseFor } = this.runOf(available);
      const areValues = choseFor.length >= PATIENCE.choices && choseFor.every((one) => one && one === choseFor[0]);
      if (areValues && mayBeValueOfPicker(available, members)) return true;
      const patience =
        available.speculative && !hasEvent ? PATIENCE.guesses : available.leadsTo ? PATIENCE.links : PATIENCE.controls;
      // Any text may be a button, but few have a second gesture, and like ones agree on that.
      const isLongShot =
        available.speculative === true && (available.action.gesture !== 'click' || available.action.stay === true);
      return (members > SHORT_RUN || isLongShot) && barren >= patience;
    });
  }

  takeAll(): UntriedEvent[] {
    return this.take(() => true);
  }

  /** The next candidates, in lots that share a path. On a large GUI, a reload for each would cost too much. */
  takeWave(): { lots: UntriedEvent[][]; thrifty: boolean } {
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
    const sure = takeSome(undefined, WAVE.sure, WAVE.sureOfOneRun);
    const guesses = takeSome(true, WAVE.guesses, PATIENCE.guesses);
    this.taken += sure.length;
    const thrifty = this.taken >= WAVE.thriftyFrom;
    const lotsOf = (candidates: UntriedEvent[], most: number): UntriedEvent[][] =>
      [...groupBy(candidates, ({ paths }) => paths[0]?.join()).values()].flatMap((group) => chunks(group, most));
    return {
      lots: [
        ...lotsOf(sure, thrifty ? WAVE.thriftyProbeBatch : WAVE.probeBatch),
        ...lotsOf(guesses, 2 * WAVE.thriftyProbeBatch),
      ],
      thrifty,
    };
  }

  private take(wanted: (candidate: UntriedEvent) => boolean): UntriedEvent[] {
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
