import { uniq } from 'es-toolkit/array';
import { requirePrimePaths } from '../../replayer/plan/prime-paths.ts';
import { checkCriterion, type SuiteOptions } from '../config/options.ts';
import { isRowCriterion, pathsToured, reduceRows } from '../criteria/index.ts';
import { GuiripError } from '../model/errors.ts';
import type { Model } from '../model/gui.ts';
import { interactionsOf, reachingEventsIn } from '../model/interactions.ts';
import { costOf } from '../model/shard.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { CRITERIA, DEFAULT_LENGTH, DEFAULT_STRENGTH } from '../model/suite.ts';

export interface ReduceOptions extends SuiteOptions {
  /** Gives the graph of `prime-paths`, and the structural events of a recording of format version 1. */
  model?: Model;
}

/** The few tests of a recording that keep all its events and its coverage of the criterion, the best first. */
export function reduce(recording: Recording, options: ReduceOptions = {}): Recording {
  const { model, criterion = 't-star-cover', strength = DEFAULT_STRENGTH, length = DEFAULT_LENGTH } = options;
  checkCriterion(criterion, CRITERIA);
  if (criterion === 'random')
    throw new GuiripError(
      'bad-option',
      'Random walks promise no coverage, so there is none to keep. Give another --criterion.',
    );
  const { tests } = recording;
  const costs = tests.map(costOf);
  const reaching = reachingEventsIn(recording, model);
  const ran = tests.map((test) => interactionsOf(test, reaching));
  const request = isRowCriterion(criterion) ? { criterion, strength } : { criterion: 't-cover' as const, strength: 2 };
  const keptForCriterion = (): number[] => {
    if (criterion === 'events') return [];
    if (criterion !== 'prime-paths') return reduceRows(ran.flat(), ran, { ...request, length, costs });
    const toured = pathsToured(requirePrimePaths(model), ran).map((paths) => paths.map(String));
    return reduceRows(toured.flat(), toured, { criterion: 'events', strength, length, costs });
  };
  const forTuples = keptForCriterion();

  const walks = tests.map(({ steps }) => steps.map(({ event }) => event));
  const performed = new Set(forTuples.flatMap((index) => walks[index] ?? []));
  const left = uniq(walks.flat()).filter((event) => !performed.has(event));
  const forEvents = reduceRows(left, walks, { criterion: 'events', strength, length, costs });
  return {
    ...recording,
    tests: [...forTuples, ...forEvents].flatMap((index): RecordedTest | [] => tests[index] ?? []),
  };
}
