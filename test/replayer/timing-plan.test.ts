import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { planTiming } from '../../replayer/plan/timing-plan.ts';

const occasions = fc.uniqueArray(
  fc.record({
    step: fc.record({ event: fc.constantFrom(...'abcd') }),
    subject: fc.constantFrom('GET /x', 'POST /y'),
    isBlocked: fc.boolean(),
  }),
  { selector: ({ step, subject }) => step.event + subject },
);
const factsFor = (changed?: string) => ({ relevanceOf: (event) => Number(event === changed), submits: () => true });

test('taking the best timing test again and again runs each once', () => {
  const property = fc.property(occasions, (some) => {
    const done = new Set<string>();
    const next = () => planTiming(some, done, factsFor('a'))[0];
    for (let one = next(); one; one = next()) done.add(one.id);
    // A blocked request has no reply to hold back, which leaves three of the six kinds.
    expect(done.size).toBe(some.reduce((sum, { isBlocked }) => sum + (isBlocked ? 3 : 6), 0));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the first timing test is of changed code, and only those count as aimed', () => {
  const property = fc.property(occasions, (some) => {
    const plan = planTiming(some, new Set(), factsFor('a'));
    const isChanged = ({ occasion }) => occasion.step.event === 'a';
    expect(plan.filter(({ isAimed }) => isAimed).every(isChanged)).toBe(true);
    expect(plan.slice(0, 1).some(isChanged)).toBe(plan.some(isChanged));
  });
  fc.assert(property, { seed: 2, numRuns: 50 });
});
