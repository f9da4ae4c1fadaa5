import type { Tolerance } from '../../src/model/state.ts';
import { HIDDEN } from '../../src/safety/secrets.ts';
import { tokenize } from '../text/tokens.ts';
import { agree } from './agree.ts';
import { type Spot, spotAt } from './masks.ts';

/** Whether two values agree but for secrets that are hidden in one and stand in plain text in the other. */
export function agreeButForSecrets(one: string, other: string, spots: readonly Spot[], tolerance: Tolerance): boolean {
  const surplus = one.split(HIDDEN).length - other.split(HIDDEN).length;
  const [hidden, plain] = surplus > 0 ? [one, other] : [other, one];
  if (surplus === 0 || plain === '') return false;
  const tokens = tokenize(hidden);
  const secrets = tokens.flatMap(({ text }, index) =>
    text.includes(HIDDEN) ? spotAt(hidden, tokens, [index, index + 1], 'words') : [],
  );
  return agree(hidden, plain, [...spots, ...secrets], tolerance);
}
