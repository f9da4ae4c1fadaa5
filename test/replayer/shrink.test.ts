import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { shrink } from '../../replayer/triage/shrink.ts';
import { chainThrough } from '../../ripper/graph/chain.ts';
import { stepOrderOf } from '../../ripper/graph/step-order.ts';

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

for (const [earliest, last] of [
  [0, { event: 'tick', label: 'Tick' }],
  [1, { event: 'tick', nth: 1, label: 'Tick (number 2)' }],
]) {
  test(`a fault from row ${earliest + 1} on keeps only the steps that make that row`, async () => {
    const shows = async (steps) => {
      const { event, nth = 0 } = steps.at(-1);
      return event === 'tick' && nth >= earliest && steps.length - 1 > nth ? { steps } : undefined;
    };
    const steps = [...stepsOf(Array(4).fill('add')), { event: 'tick', nth: 3, label: 'Tick (number 4)' }];
    expect((await shrink({ steps }, shows, () => true)).steps).toEqual([
      ...stepsOf(Array(earliest + 1).fill('add')),
      last,
    ]);
  });
}

test('keeps what it has when time is up', async () => {
  const failing = { steps: stepsOf([...'abc']) };
  expect(await shrink(failing, faultAfter(['c']), () => false)).toBe(failing);
});

test('a form that was sent three times is first tried with the last of each step', async () => {
  const steps = [...'NDSDSDS'].map((widget, index) => ({ event: widget, label: `${widget}${index}`, widget }));
  const tried = [];
  const shows = async (some) => void tried.push(some.map(({ label }) => label).join(' '));
  await shrink({ steps }, shows, () => true);
  expect(tried[0]).toBe('N0 D5 S6');
});

test("a bar's button needs no way to it, and a row needs its page although every page has rows", () => {
  const stateOf = (url, row) => [
    { id: 'page', url },
    { id: 'menu', place: 'bar' },
    { id: 'row', place: 'td', text: row },
  ];
  const observations = [stateOf('/', 'Task'), stateOf('/orders', 'Order'), stateOf('/orders', 'Order')];
  const chainTo = (widget) => {
    const steps = ['menu', widget].map((id) => ({ gesture: 'click', widget: id }));
    return chainThrough([1], stepOrderOf({ steps, observations: observations.map((state) => ({ state })) }));
  };
  expect([chainTo('menu'), chainTo('row')]).toEqual([[1], [0, 1]]);
});
