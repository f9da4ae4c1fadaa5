import { uniq, uniqBy } from 'es-toolkit/array';
import { type FeasibilityAmong, rowsCovering, withEnablers } from '../../src/criteria/index.ts';
import type { MissingTuple } from '../../src/model/adequacy.ts';
import type { Row } from '../../src/model/suite.ts';
import type { CoverageTracker } from './coverage-tracker.ts';
import { type Goal, isCoverable, isDivisible, measureGoal, quickRowsFor, type TupleGoal } from './goals.ts';
import type { Planning, Proposal, Proposals } from './strategy.ts';

/** One proposal covers anew at most so many tuples of a goal. */
const MOST_PATCHED = 20_000;

/** A pair is tried alone, and twice more behind what enables it. */
const PAIR_TRIALS = 3;

/** Each packing of a covering array's tuples is shifted in other places, and costs far less than a trial for each. */
const PACKINGS_AT_POSITIONS = 3;

/** A round of trials gets each tuple further. The limit is for a model that goes on growing meanwhile. */
const MOST_TRIALS = 12;

type Patch = (missing: MissingTuple[], feasibility: FeasibilityAmong, goal: Goal) => Row[];

/** Proposes rows for the goals, and then for what those rows have left uncovered. */
export function* meetGoals(goals: () => readonly TupleGoal[], { tracker, config }: Planning): Proposals {
  yield { rows: quickRowsFor(goals(), config.seed), divisible: true };
  if (tracker) yield* patches(() => goals().filter(isCoverable), tracker);
}

/**
 * Covers what the goals still lack, because an event failed, had to be enabled or is new: first in long rows, then in
 * trials for each tuple, which cover it or show it to be infeasible.
 */
export function* patches(goals: () => readonly Goal[], tracker: CoverageTracker): Proposals {
  const proposal = (patch: Patch): Proposal => {
    const rows = goals().flatMap((goal) => {
      const { missing } = measureGoal(goal, tracker.ran, tracker.feasibility, MOST_PATCHED);
      const feasible = missing.filter(({ infeasible }) => !infeasible);
      return patch(feasible, tracker.feasibility.among(goal.events), goal);
    });
    return { rows: uniqBy(rows, (row) => row.join('\n')) };
  };
  const packed: Patch = (missing, { filler }, goal) => {
    const { log } = tracker.feasibility;
    const tuples = missing.map((one) => (one.positions ? withEnablers(one.events, one.positions, log) : one));
    return 'paths' in goal ? [] : rowsCovering(tuples, goal.length, filler).filter((row) => !log.has(row));
  };
  const pairTrials: Patch = (missing, { nextTrial, isInfeasible }) =>
    missing
      .flatMap(({ events }) => events.slice(1).map((_, index) => events.slice(index, index + 2)))
      .filter((pair) => !tracker.feasibility.hasRun(pair, true) && !isInfeasible(pair, true))
      .map((events) => nextTrial({ events, consecutive: true }))
      .filter((row) => row !== undefined);
  // An event by itself shows what it needs.
  const eventTrials: Patch = (missing) =>
    uniq(missing.flatMap(({ events }) => events))
      .map((event) => [event])
      .filter((row) => !tracker.feasibility.log.has(row));

  const divisible = isDivisible(goals());
  yield divisible ? { ...proposal(packed), divisible } : proposal(eventTrials);
  // One pair that is shown to be infeasible spares the trials of all the longer tuples that hold it.
  for (let round = 0; round < PAIR_TRIALS; round++) yield proposal(pairTrials);
  for (let round = 0; round < PACKINGS_AT_POSITIONS && !divisible; round++) yield proposal(packed);
  for (let round = 0; round < MOST_TRIALS; round++) {
    const trials = proposal((missing, { nextTrial }) => missing.map(nextTrial).filter((row) => row !== undefined));
    if (trials.rows.length === 0) return;
    yield trials;
  }
}
