import type { Observation } from '../../src/model/state.ts';
import type { Trace } from '../../src/model/suite.ts';

/** With one seed, builds that draw equally many random numbers at each step show the same random values. */
export function drawAlike(expected: readonly Observation[], { observations }: Trace): boolean {
  return expected.every(({ draws }, index) => draws === (observations[index]?.draws ?? draws));
}
