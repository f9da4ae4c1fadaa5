import type { Config } from '../../src/config/schema.ts';
import { inTurns } from '../../src/model/collections.ts';
import type { Model } from '../../src/model/gui.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';
import type { CoverageTracker } from './coverage-tracker.ts';

/** One way to choose tests. A plan is a list of strategies, which run one after the other. */
export interface Strategy {
  /** Unique in its plan. A stopped run resumes at the strategy of this name. */
  name: string;
  /** `earlier` has the tests that ran before it began. */
  propose(planning: Planning, earlier: readonly RecordedTest[]): Proposals;
}

/**
 * Each `yield` has its rows recorded, and evaluates to their tests. When a run resumes, the generator starts again and
 * is given the stored tests for the proposals that have run.
 */
export type Proposals = Generator<Proposal, void, readonly RecordedTest[]>;

export interface Proposal {
  rows: readonly Row[];
  /** Whether a row may be cut where it is known to fail. */
  divisible?: boolean;
  repair?: Repair;
}

/** A `quick` repair only follows an event's own path. Where more rows wait than any budget has time for, a search for other ways is not worth it. */
export type Repair = 'quick' | 'thorough';

/** What a strategy plans from. */
export interface Planning {
  /** The model as it stands. It grows while the plan runs. */
  model(): Model;
  /** What all tests so far have covered. Absent in `generate`, which runs none. */
  tracker?: CoverageTracker;
  length: number;
  config: Pick<Config, 'seed' | 'fields'>;
}

/** A strategy whose rows are known beforehand. */
export function fixedRows(name: string, rows: readonly Row[]): Strategy {
  return {
    name,
    *propose(): Proposals {
      yield { rows };
    },
  };
}

/** The rows that the strategies propose when none of them is run. */
export function rowsOf(plan: readonly Strategy[], planning: Planning): Row[] {
  return plan.flatMap((strategy) => {
    const proposals = strategy.propose(planning, []);
    const rows: (readonly Row[])[] = [];
    for (let next = proposals.next([]); !next.done; next = proposals.next([])) rows.push(next.value.rows);
    return rows.flat();
  });
}

/** Strategies that need not hear their tests share a budget by taking turns. */
export function takingTurns(name: string, strategies: readonly Strategy[]): Strategy {
  return {
    name,
    *propose(planning): Proposals {
      const lists = strategies.map((strategy) => rowsOf([strategy], planning));
      yield { rows: inTurns(lists), divisible: true, repair: 'quick' };
    },
  };
}

/** The strategy, where the test holds when its turn comes. */
export function onlyIf(test: (planning: Planning) => boolean, strategy: Strategy, name = strategy.name): Strategy {
  return {
    name,
    *propose(planning, earlier): Proposals {
      if (test(planning)) yield* strategy.propose(planning, earlier);
    },
  };
}
