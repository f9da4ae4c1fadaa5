import { sortBy } from 'es-toolkit/array';
import type { MissingTuple } from '../model/adequacy.ts';
import { countUp } from '../model/collections.ts';
import { interactionsOf } from '../model/interactions.ts';
import type { Row } from '../model/suite.ts';
import { trialOf } from './patch.ts';
import { RowLog, type TriedRow } from './row-log.ts';
import { adjacentTrial, positionalTrial } from './trials.ts';

/** An event that has failed so often after another, and never run after it, is kept apart from it. */
const FAILURES = 2;

const MOST_FILLERS = 3;

const keyOf = (events: Row): string => events.join('\n');

/** The same for the tuples of some events, which also fill the positions that a tuple leaves free. */
export interface FeasibilityAmong {
  filler: string;
  isInfeasible(tuple: Row, consecutive: boolean): boolean;
  isInfeasibleAt(tuple: Row, positions: readonly number[]): boolean;
  /** A row that no test has tried, and that covers the tuple or is a step towards showing it to be infeasible. */
  nextTrial(tuple: Omit<MissingTuple, 'infeasible'>): Row | undefined;
}

/**
 * What tests have shown to be infeasible. Only a tuple's own trials show that: further on in a row, any earlier event
 * may be to blame.
 */
export class Feasibility {
  readonly log = new RowLog();
  private readonly ran = { adjacent: new Set<string>(), apart: new Set<string>() };
  private readonly failed = { adjacent: new Set<string>(), apart: new Set<string>() };
  private readonly failedEvents = new Set<string>();
  private readonly failuresAfter = new Map<string, number>();

  /** `forbidden` holds the pairs whose second event, by the user's word, never runs after the first. */
  constructor(
    tests: readonly TriedRow[] = [],
    private readonly forbidden: readonly Row[] = [],
    private readonly reaching: ReadonlySet<string> = new Set(),
  ) {
    for (const pair of forbidden) for (const keys of Object.values(this.failed)) keys.add(keyOf(pair));
    for (const test of tests) this.enter(test);
  }

  enter(test: TriedRow): void {
    const { row, ran } = test;
    this.log.enter(test, this.reaching);
    const sequence = interactionsOf(test, this.reaching);
    for (const event of [...ran, ...test.steps.map((step): string => step.event)]) this.ran.adjacent.add(event);
    for (const [index, event] of sequence.entries())
      for (const [gap, later] of sequence.slice(index + 1).entries())
        this.ran[gap === 0 ? 'adjacent' : 'apart'].add(keyOf([event, later]));

    let reached = 0;
    for (const [index, event] of row.entries()) {
      if (event === ran[reached]) {
        reached++;
        continue;
      }
      this.failedEvents.add(event);
      for (const earlier of new Set(ran.slice(0, reached))) countUp(this.failuresAfter, keyOf([earlier, event]));
      if (index > reached) continue;
      const start = row.slice(0, index + 1);
      this.failed.adjacent.add(keyOf(start));
      if (start.length > 2) this.failed.apart.add(keyOf(start.toSpliced(1, 1)));
    }
  }

  /** For one event or two. */
  hasRun(tuple: Row, consecutive: boolean): boolean {
    return this.ran[consecutive ? 'adjacent' : 'apart'].has(keyOf(tuple));
  }

  /** For a tuple that no test covers: whether it, or a part of it, has been tried by itself in vain. */
  readonly isInfeasible = (tuple: Row, consecutive: boolean): boolean => {
    if (this.failed.adjacent.size === 0 && this.log.hindered.size === 0) return false;
    if (this.hasFailed(tuple, consecutive) || tuple.some((event) => this.hasFailed([event], true))) return true;
    return tuple.some((first, index) =>
      tuple.slice(index + 1).some((second, gap) => {
        const adjacent = this.hasFailed([first, second], true);
        return (adjacent && consecutive && gap === 0) || (adjacent && this.hasFailed([first, second], false));
      }),
    );
  };

  /** Whether the later event is known to fail anywhere after the earlier one. */
  excludes(earlier: string, later: string): boolean {
    const pair = [earlier, later];
    if (this.hasRun(pair, true) || this.hasRun(pair, false)) return false;
    return (this.failuresAfter.get(keyOf(pair)) ?? 0) >= FAILURES || this.isInfeasible(pair, false);
  }

  among(events: Row): FeasibilityAmong {
    const { log, isInfeasible } = this;
    const fillers = this.fillersAmong(events);
    const [filler = ''] = fillers;
    const isHindered = (event: string): boolean => log.hindered.has(event);
    const trialFor = ({ events: tuple, positions, consecutive }: Omit<MissingTuple, 'infeasible'>): Row | undefined => {
      if (positions) return this.allowed(positionalTrial(tuple, positions, fillers, log));
      return this.allowed(consecutive ? adjacentTrial(tuple, log) : trialOf({ events: tuple }, filler));
    };
    const splitsPair = (tuple: Row, positions: readonly number[]): boolean =>
      positions.some(
        (position, index) =>
          positions[index + 1] === position + 1 && this.hasFailed(tuple.slice(index, index + 2), true),
      );
    return {
      filler,
      isInfeasible,
      isInfeasibleAt: (tuple, positions): boolean =>
        tuple.some(isHindered) &&
        (splitsPair(tuple, positions) || !trialFor({ events: [...tuple], positions: [...positions] })),
      nextTrial(tuple): Row | undefined {
        const row = trialFor(tuple);
        return row && !log.has(row) ? row : undefined;
      },
    };
  }

  /** Best are those that have never failed, stand in no other's way and need no enabling. */
  private fillersAmong(events: Row): string[] {
    const failed = [...this.failedEvents];
    const harmful = new Set([...failed, ...this.forbidden.flat()]);
    const ranked = events.map((event) => ({
      event,
      isHarmful: harmful.has(event) || failed.some((other): boolean => this.excludes(event, other)),
      isHindered: this.log.hindered.has(event),
    }));
    return sortBy(ranked, ['isHarmful', 'isHindered'])
      .slice(0, MOST_FILLERS)
      .map(({ event }): string => event);
  }

  /** Moving an enabling event forward may put it before one that the config keeps from following it. */
  private allowed(row: Row | undefined): Row | undefined {
    if (!row) return undefined;
    const holds = ([first = '', later = '']: Row): boolean =>
      row.includes(first) && row.includes(later, row.indexOf(first) + 1);
    return this.forbidden.some(holds) ? undefined : row;
  }

  private hasFailed(tuple: Row, consecutive: boolean): boolean {
    const isSplit = (): boolean =>
      consecutive &&
      tuple.length > 1 &&
      tuple.some((event): boolean => this.log.hindered.has(event)) &&
      !this.allowed(adjacentTrial(tuple, this.log));
    return (
      (this.failed[consecutive ? 'adjacent' : 'apart'].has(keyOf(tuple)) || isSplit()) &&
      !this.hasRun(tuple, consecutive)
    );
  }
}
