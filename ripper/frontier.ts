import type { Offer } from '../src/model/action.ts';
import { chunks, countUp, getOrCreate, groupBy } from '../src/model/collections.ts';
import { mayBeValueOfPicker } from './choices.ts';
import type { Candidate } from './probe.ts';

/** A long run of like widgets is tried until so many of them have led to nothing new. */
const PATIENCE = { guesses: 4, links: 6, controls: 40, choices: 3 };

/** A run no longer than this is tried whole. */
const SHORT_RUN = 12;

/** Waves are of a fixed size, so that the model does not depend on the number of workers. */
const WAVE = { sure: 80, sureOfOneRun: 24, guesses: 40, errand: 3, thriftyErrand: 10, thriftyFrom: 40 };

interface Run {
  members: number;
  barren: number;
  hasEvent: boolean;
  choseFor: (string | undefined)[];
}

export interface Outcome {
  isEvent: boolean;
  ledToNews: boolean;
  /** What it changed, if it went away on being used, as a picker's values do. */
  choseFor: string | undefined;
}

/** The candidates that wait to be tried, nearest to the start first. */
export class Frontier {
  private waiting: Candidate[] = [];
  private readonly runs = new Map<string, Run>();
  private taken = 0;

  get size(): number {
    return this.waiting.length;
  }

  list(): readonly Candidate[] {
    return this.waiting;
  }

  add(candidate: Candidate): void {
    this.runOf(candidate.offer).members++;
    this.waiting.push(candidate);
  }

  putBack(candidates: Candidate[]): void {
    this.waiting.unshift(...candidates);
  }

  noteResult(offer: Offer, { isEvent, ledToNews, choseFor }: Outcome): void {
    const run = this.runOf(offer);
    run.choseFor.push(choseFor);
    run.hasEvent ||= isEvent;
    run.barren = ledToNews ? 0 : run.barren + 1;
  }

  /** Takes out those of long runs that have shown what they do. */
  takeAlike(): Candidate[] {
    return this.take(({ offer }) => {
      const { members, barren, hasEvent, choseFor } = this.runOf(offer);
      const areValues = choseFor.length >= PATIENCE.choices && choseFor.every((one) => one && one === choseFor[0]);
      if (areValues && mayBeValueOfPicker(offer, members)) return true;
      const patience = offer.guess && !hasEvent ? PATIENCE.guesses : offer.leadsTo ? PATIENCE.links : PATIENCE.controls;
      // Any text may be a button, but few have a second gesture, and like ones agree on that.
      const isLongShot = offer.guess === true && (offer.action.gesture !== 'click' || offer.action.stay === true);
      return (members > SHORT_RUN || isLongShot) && barren >= patience;
    });
  }

  takeAll(): Candidate[] {
    return this.take(() => true);
  }

  /** The next candidates, in lots that share a path. On a large GUI, a reload for each would cost too much. */
  takeWave(): { lots: Candidate[][]; thrifty: boolean } {
    const counts = new Map<Run, number>();
    const takeSome = (guess: true | undefined, most: number, ofOneRun: number): Candidate[] => {
      let size = 0;
      return this.take(({ offer }) => {
        const run = this.runOf(offer);
        const isSample = run.choseFor.length === 0 && mayBeValueOfPicker(offer, run.members);
        return (
          offer.guess === guess && countUp(counts, run) < (isSample ? PATIENCE.choices : ofOneRun) && size++ < most
        );
      });
    };
    const sure = takeSome(undefined, WAVE.sure, WAVE.sureOfOneRun);
    const guesses = takeSome(true, WAVE.guesses, PATIENCE.guesses);
    this.taken += sure.length;
    const thrifty = this.taken >= WAVE.thriftyFrom;
    const lotsOf = (candidates: Candidate[], most: number): Candidate[][] =>
      [...groupBy(candidates, ({ paths }) => paths[0]?.join()).values()].flatMap((group) => chunks(group, most));
    return {
      lots: [...lotsOf(sure, thrifty ? WAVE.thriftyErrand : WAVE.errand), ...lotsOf(guesses, 2 * WAVE.thriftyErrand)],
      thrifty,
    };
  }

  private take(wanted: (candidate: Candidate) => boolean): Candidate[] {
    const sorted = groupBy(this.waiting, wanted);
    this.waiting = sorted.get(false) ?? [];
    return sorted.get(true) ?? [];
  }

  private runOf({ action, family }: Offer): Run {
    return getOrCreate(
      this.runs,
      `${action.gesture} ${action.gesture === 'key' ? action.value : action.stay} ${family}`,
      () => ({ members: 0, barren: 0, hasEvent: false, choseFor: [] }),
    );
  }
}
