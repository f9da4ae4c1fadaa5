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

test('a chart whose size is refused keeps the picture of that size, which counts where sizes do not', () => {
  const chart = (size, picture) => [{ id: 'canvas', place: 'canvas', role: 'canvas', size, picture }];
  const [golden, shrunk] = [chart('400×80', 'pixels 1'), chart('100×80', 'pixels 2')];
  expect(amend(golden, shrunk, changesBetween(golden, shrunk, rules)).state).toEqual(golden);
  expect(
    changesBetween(golden, shrunk, { ...rules, compare: { ...rules.compare, properties: ['picture'] } }),
  ).toMatchObject([{ property: 'picture' }]);
});
