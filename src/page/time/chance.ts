import { type Random, seededRandom } from '../../model/random.ts';
import type { Realm } from '../protocol.ts';
import { wrap } from '../wrap.ts';
import { now } from './clock.ts';

let random: Random = seededRandom(0);
let draws = 0;

/** Each step has its own sequence, so that one draw more in a build does not shift all later ones. */
export function reseed(seed: number): void {
  random = seededRandom(Math.imul(seed, 0x2545f491) ^ Math.imul(now(), 0x632be5ab));
  draws = 0;
}

export function drawsOfStep(): number {
  return draws;
}

function draw(): number {
  draws++;
  // Two draws fill the mantissa: apps cut ids out of its digits.
  return random() + Math.floor(random() * 2 ** 21) / 2 ** 53;
}

export function installChance(realm: Realm): void {
  wrap(realm.Math, 'random', draw);
  wrap(realm.Crypto.prototype, 'getRandomValues', (call) => {
    const array = call();
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = draw() * 256;
    return array;
  });
  wrap(realm.Crypto.prototype, 'randomUUID', () =>
    'xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx'.replace(/x/g, () => Math.floor(draw() * 16).toString(16)),
  );
}
