import fc from 'fast-check';
import { effectWidget, type Widget } from '../../src/model/state.ts';

/** Few pieces, so that values collide and repeat. */
const pieces = [
  'Order',
  'of',
  'a1b2',
  'c3d4',
  '59',
  '60',
  '10:00',
  'Dec 25',
  'walnut',
  'null',
  ' ',
  ' ',
  ', ',
  '=',
  '&',
  '"',
  '語',
];

export const value = fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((parts) => parts.join(''));

const shown: fc.Arbitrary<Widget> = fc.record(
  {
    id: fc.constantFrom('a', 'b', 'c', 'd'),
    place: fc.constantFrom('p', 'p[2]', 'li', 'li[2]'),
    role: fc.constantFrom('text', 'button'),
    name: value,
    text: value,
    colour: fc.constantFrom('red', 'blue'),
    plain: fc.constant(true as const),
  },
  { requiredKeys: ['id', 'place', 'role'] },
);

const request = fc.tuple(value, value).map(([path, body]) => effectWidget('request', `GET /${path}`, body));

export const state = fc.array(fc.oneof(shown, request), { maxLength: 8 });

/** Two states that share some of their widgets, in any order. */
export const relatedStates = fc
  .tuple(state, state)
  .map((both) => both.flat())
  .chain((pool) => fc.tuple(fc.shuffledSubarray(pool), fc.shuffledSubarray(pool)));
