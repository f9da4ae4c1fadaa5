import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { amend, changesBetween } from '../../oracles/index.ts';
import { parseConfig } from '../../src/config/load.ts';

const rules = { compare: parseConfig({}).compare, masks: [], oracles: [] };

const NAMES = [...'abcdefgh'];
const states = fc
  .tuple(fc.shuffledSubarray(NAMES), fc.array(fc.boolean(), { minLength: 8, maxLength: 8 }))
  .map(([names, ticks]) =>
    names.map((name) => ({
      id: `r${name} "${name}"`,
      place: name,
      role: `r${name}`,
      name,
      checked: ticks[NAMES.indexOf(name)] ? 'true' : undefined,
    })),
  );

test('refusing every change gives the golden state, and refusing none the candidate', () => {
  fc.assert(
    fc.property(states, states, (golden, candidate) => {
      expect(amend(golden, candidate, []).state).toEqual(candidate);
      const { state, indexes } = amend(golden, candidate, changesBetween(golden, candidate, rules));
      expect(state).toEqual(golden);
      expect(indexes).toEqual([...golden.keys()]);
    }),
    { seed: 1 },
  );
});

test('the candidate differs from the amended state in just the refused changes', () => {
  const named = (changes) =>
    changes
      .filter(({ property }) => property !== 'order')
      .map(({ property, widget }) => `${property} ${widget.name}`)
      .sort();
  fc.assert(
    fc.property(states, states, fc.nat(), (golden, candidate, bits) => {
      const refused = changesBetween(golden, candidate, rules).filter((_, index) => (bits >> index) & 1);
      expect(named(changesBetween(amend(golden, candidate, refused).state, candidate, rules))).toEqual(named(refused));
    }),
    { seed: 1 },
  );
});
