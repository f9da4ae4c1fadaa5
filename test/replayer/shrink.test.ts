import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { shrink } from '../../replayer/shrink.ts';

const stepsOf = (events) => events.map((event) => ({ event, label: event }));

/** A fault that shows once these events have run in order. */
const faultAfter = (needed) => async (steps) => {
  let matched = 0;
  const end = steps.findIndex(({ event }) => event === needed[matched] && ++matched === needed.length);
  return end === -1 ? undefined : { steps: steps.slice(0, end + 1) };
};

test('shrinks any test to the steps that the fault needs', async () => {
  const events = fc.array(fc.constantFrom(...'abcdef'), { minLength: 1, maxLength: 30 });
  const cases = events.chain((all) => fc.tuple(fc.constant(all), fc.subarray(all, { minLength: 1 })));
  await fc.assert(
    fc.asyncProperty(cases, async ([all, needed]) => {
      const shows = faultAfter(needed);
      expect((await shrink(await shows(stepsOf(all)), shows, () => true)).steps).toEqual(stepsOf(needed));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('keeps what it has when time is up', async () => {
  const failing = { steps: stepsOf([...'abc']) };
  expect(await shrink(failing, faultAfter(['c']), () => false)).toBe(failing);
});
