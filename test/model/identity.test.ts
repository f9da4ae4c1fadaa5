import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { identityOf, idOf } from '../../src/model/identity.ts';

const pieces = fc.constantFrom('Save', ' in a row', ' in menu', '"', '\\', ' (2)', '[', ' ', 'ö');
const name = fc.array(pieces, { minLength: 1, maxLength: 4 }).map((some) => some.join(''));
const words = fc.oneof(
  fc.record({ name }),
  fc.record({ mark: name }),
  fc.constant({ icon: 'a1b2' }),
  fc.constant({}),
  fc.record({ name, mark: name }),
);
const container = fc.oneof(
  fc.record({ role: fc.constantFrom('dialog', 'menu'), name: fc.option(name, { nil: undefined }) }),
  fc.record({ role: fc.constantFrom('row', 'popup') }),
);
const rest = fc.record({
  role: fc.constantFrom('button', 'text'),
  ordinal: fc.constantFrom(undefined, 2, 13),
  target: fc.constantFrom(undefined, '/orders/#'),
  containers: fc.array(container, { maxLength: 3 }),
});

test('an id gives its identity back, whatever its names say', () => {
  const roundTrip = (one, other) => expect(identityOf(idOf({ ...one, ...other }))).toEqual({ ...one, ...other });
  fc.assert(fc.property(words, rest, roundTrip), { seed: 1, numRuns: 500 });
});
