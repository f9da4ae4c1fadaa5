import { isDeepStrictEqual } from 'node:util';
import { changesBetween, keyOfMask } from '../../../oracles/index.ts';
import type { Options } from '../../config/options.ts';
import { keyOfStep } from '../../model/action.ts';
import { groupBy } from '../../model/collections.ts';
import type { RecordedTest, Recording } from '../../model/suite.ts';
import { digestOf } from './checkpoints.ts';
import { configOf } from './settings.ts';

/** What is excluded has no bearing on what a test shows. */
function howObserved({ settings }: Recording): object | undefined {
  return settings && { ...settings, exclude: [] };
}

/** The recording, with each test and mask as the earlier one has it where they differ only in noise. Git then sees no change. */
export function steadied(recording: Recording, earlier: Recording | undefined, options: Options): Recording {
  if (earlier?.seed !== recording.seed || !isDeepStrictEqual(howObserved(earlier), howObserved(recording)))
    return recording;
  const rules = {
    compare: configOf(options).compare,
    oracles: [],
    masks: recording.masks.filter(({ chance }) => !chance),
  };
  const keyOf = ({ row, steps }: RecordedTest): string => digestOf([row, steps.map(keyOfStep)]);
  const agree = (old: RecordedTest, test: RecordedTest): boolean =>
    isDeepStrictEqual(old.replies, test.replies) &&
    old.observations.every(({ state, crashes, results }, index) => {
      const now = test.observations[index];
      if (!now || !isDeepStrictEqual([crashes, results], [now.crashes, now.results])) return false;
      // A layout fault that is gone is a change in one direction only.
      return [...changesBetween(state, now.state, rules), ...changesBetween(now.state, state, rules)].length === 0;
    });
  const oldTests = groupBy(earlier.tests, keyOf);
  const [wanted, had] = [new Set(recording.masks.map(keyOfMask)), new Set(earlier.masks.map(keyOfMask))];
  return {
    ...recording,
    masks: [
      ...earlier.masks.filter((mask) => wanted.has(keyOfMask(mask))),
      ...recording.masks.filter((mask) => !had.has(keyOfMask(mask))),
    ],
    tests: recording.tests.map((test) => {
      const old = oldTests.get(keyOf(test))?.shift();
      return old && agree(old, test) ? old : test;
    }),
  };
}
