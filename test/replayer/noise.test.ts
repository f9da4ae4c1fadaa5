import { randomUUID } from 'node:crypto';
import { expect } from '@playwright/test';
import { check, record, replay } from '../../src/index.ts';
import { UNHURRIED } from '../support/product.ts';
import { panel } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';

const lucky = (draw) => panel({ Draw: (page) => `Lucky number ${Math.floor(draw(page))}` });

/** Draws one number more than it needs. */
const second = (random) => [random(), random()][1];

test('a recording carries its masks to a replay that has no golden build', async ({ simulate }) => {
  const at = (price) =>
    simulate(panel({ Buy: () => `Ticket ${randomUUID()} is booked and paid for, and costs, all told, ${price}` }));
  const { recording } = await record(at('12'), { ...UNHURRIED, criterion: 'events' });
  expect((await replay(at('12'), recording, UNHURRIED)).findings).toEqual([]);
  expect((await replay(at('13'), recording, UNHURRIED)).findings).toHaveLength(1);
});

test('random values are compared while the builds draw alike, and masked in a replay where they do not', async ({
  simulate,
}) => {
  const at = (draw) => simulate(lucky(draw));
  const { recording } = await record(
    at(({ random }) => random() * 1e6),
    { ...UNHURRIED, criterion: 'events' },
  );
  expect(
    (
      await replay(
        at(({ random }) => second(random) * 1e6),
        recording,
        UNHURRIED,
      )
    ).findings,
  ).toEqual([]);
  expect(
    (
      await replay(
        at(({ random }) => random() * 1e3),
        recording,
        UNHURRIED,
      )
    ).findings,
  ).toHaveLength(1);
});

test("a check's recording has the masks for a later build that draws other random numbers", async ({ simulate }) => {
  const app = lucky(({ faulty, random }) => (faulty ? second(random) : random()) * 1e6);
  const [golden, same, later] = [simulate(app), simulate(app), simulate(app, true)];
  const { recording } = await check(golden, same, { ...UNHURRIED, criterion: 'events' });
  expect((await replay(later, recording, UNHURRIED)).findings).toEqual([]);
});
