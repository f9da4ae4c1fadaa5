import type { AvailableAction } from '../../src/model/action.ts';
import { countUp } from '../../src/model/collections.ts';
import type { SkippedEvent } from '../../src/model/gui.ts';
import { MAY_BE_EXCLUDED } from '../../src/safety/harm.ts';
import { EXCLUDED } from '../graph/guidance.ts';
import type { ModelBuilder } from './model-builder.ts';

/** An event that could not be reached again, or a `wait` that showed nothing, gets this many chances. */
const MOST_TRIES = 3;

const STILL_LOCKED = 'it was never enabled';
const NOT_FOUND_AGAIN = 'it was seen, but not found again';

export interface ClaimsData {
  ids: string[];
  untested: [string, string][];
  doubtful: [string, AvailableAction][];
  locked: [string, AvailableAction][];
  tries: [string, number][];
}

/** Decides which of the actions that were seen get a try, and knows why the others have had none. */
export class Claims {
  /** Widgets whose actions are not to be tried. */
  barred: ReadonlySet<string | undefined> = new Set();
  /** The actions that wait to be tried, or have been. */
  private readonly ids: Set<string>;
  /** Why events that were seen are neither in the model nor waiting. */
  private readonly untested: Map<string, string>;
  /** Actions that are held back until every name under `exclude` has matched an event. */
  private readonly doubtful: Map<string, AvailableAction>;
  /** Actions that were disabled when they were first seen. */
  private readonly locked: Map<string, AvailableAction>;
  private readonly tries: Map<string, number>;

  constructor(
    private readonly modelBuilder: ModelBuilder,
    data?: ClaimsData,
  ) {
    this.ids = new Set(data?.ids ?? modelBuilder.events.keys());
    this.untested = new Map(data?.untested);
    this.doubtful = new Map(data?.doubtful);
    this.locked = new Map(data?.locked);
    this.tries = new Map(data?.tries);
  }

  toData(): ClaimsData {
    const { ids, untested, doubtful, locked, tries } = this;
    return { ids: [...ids], untested: [...untested], doubtful: [...doubtful], locked: [...locked], tries: [...tries] };
  }

  get claimed(): ReadonlySet<string> {
    return this.ids;
  }

  /** Gives whether an action that is not yet claimed is to be tried. */
  claim(id: string, { access, action, skip, speculative, formRole }: AvailableAction): boolean {
    if (access === 'covered' || this.barred.has(action.widget)) return false;
    if (skip && (!speculative || skip === EXCLUDED)) this.modelBuilder.skipped.set(id, skip);
    if (access === 'disabled' && !skip) {
      if (speculative || this.isLocked(id)) return false;
      this.untested.set(id, STILL_LOCKED);
      // A form's button may only be waiting for its fields.
      if (formRole !== 'submits') return false;
    }
    this.ids.add(id);
    return !skip;
  }

  /** Keeps the action from being claimed. */
  reserve(id: string): void {
    this.ids.add(id);
  }

  noteAccepted(id: string): void {
    this.ids.add(id);
    this.untested.delete(id);
  }

  noteUnreached(id: string, { speculative, access }: AvailableAction): void {
    if (!speculative && access !== 'disabled') this.untested.set(id, NOT_FOUND_AGAIN);
    this.release(id);
  }

  /** Gives whether the action was refused a try for being disabled, and is seen so for the first time. */
  noteIfLocked(id: string, available: AvailableAction): boolean {
    const isFirst = this.isLocked(id) && !this.locked.has(id);
    if (isFirst) this.locked.set(id, available);
    return isFirst;
  }

  /** The actions that have not been seen enabled so far. */
  stillLocked(): [string, AvailableAction][] {
    return [...this.locked].filter(([id]) => this.isLocked(id));
  }

  holdBack(id: string, available: AvailableAction): void {
    this.doubtful.set(id, available);
  }

  /** Gives the actions that were held back and are now clear, and holds them no longer. */
  takeCleared(isClear: (id: string) => boolean): [string, AvailableAction][] {
    const cleared = [...this.doubtful].filter(([id]) => isClear(id));
    for (const [id] of cleared) this.doubtful.delete(id);
    return cleared;
  }

  /** The events that were seen and got no try, each with the reason. */
  untried(): SkippedEvent[] {
    return [
      ...Array.from(this.untested, ([event, reason]) => ({ event, reason })),
      ...Array.from(this.doubtful.keys(), (event) => ({ event, reason: MAY_BE_EXCLUDED })),
    ];
  }

  /** Counts a try that told nothing, and gives how many such there were before. */
  countVainTry(id: string): number {
    return countUp(this.tries, id);
  }

  /** Lets the action be claimed when it is next seen, unless it has had its chances. */
  release(id: string): void {
    if (this.countVainTry(id) + 1 < MOST_TRIES) this.ids.delete(id);
  }

  private isLocked(id: string): boolean {
    return this.untested.get(id) === STILL_LOCKED;
  }
}
