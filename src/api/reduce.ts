import { uniq } from 'es-toolkit/array';
import { checkCriterion, type SuiteOptions } from '../config/options.ts';
import { isRowCriterion, reduceRows } from '../criteria/index.ts';
import { GuiripError } from '../model/errors.ts';
import { costOf } from '../model/shard.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { CRITERIA, DEFAULT_LENGTH, DEFAULT_STRENGTH } from '../model/suite.ts';

/** The few tests of a recording that keep all its events and its coverage of the criterion, the best first. */
export function reduce(recording: Recording, options: SuiteOptions = {}): Recording {
  const { criterion = 't-star-cover', strength = DEFAULT_STRENGTH, length = DEFAULT_LENGTH } = options;
  checkCriterion(criterion, CRITERIA);
  if (criterion === 'random')
    throw new GuiripError(
      'bad-option',
      'Random walks promise no coverage, so there is none to keep. Give another --criterion.',
    );
  const { tests } = recording;
  const costs = tests.map(costOf);
  const ran = tests.map((test) => test.ran);
  const request = isRowCriterion(criterion) ? { criterion, strength } : { criterion: 't-cover' as const, strength: 2 };
  const forTuples = criterion === 'events' ? [] : reduceRows(ran.flat(), ran, { ...request, length, costs });

  const walks = tests.map(({ steps }) => steps.map(({ event }) => event));
  const performed = new Set(forTuples.flatMap((index) => walks[index] ?? []));
  const left = uniq(walks.flat()).filter((event) => !performed.has(event));
  const forEvents = reduceRows(left, walks, { criterion: 'events', strength, length, costs });
  return {
    ...recording,
    tests: [...forTuples, ...forEvents].flatMap((index): RecordedTest | [] => tests[index] ?? []),
  };
}
