import type { Refuse } from '../../model/errors.ts';
import { GuiripError } from '../../model/errors.ts';
import type { InputCriterion, InputRow, InputSpec, Inputs, RuledOut } from '../../model/partitions.ts';
import { seededRandom } from '../../model/random.ts';
import type { IndexRow, SearchEffort } from '../shape.ts';
import { baseChoiceRows, baseRows } from './base-choice.ts';
import { DeadEnds } from './dead-ends.ts';
import { InputRules } from './rules.ts';
import { Space } from './space.ts';
import { checkTWiseSize, tWiseRows } from './t-wise.ts';

const PAIRS = 2;

export interface InputRequest {
  criterion: Exclude<InputCriterion, 'prime-paths'>;
  /** For `covering-array`. With fewer partitions than this, all of them are combined. */
  strength?: number;
  seed: number;
  /** `quick` covers just as completely, but searches less for fewer rows. The default is `full`. */
  effort?: SearchEffort;
}

/** Rows that meet the criterion and the constraints. The same request gives the same rows on every machine. */
export function inputRows(spec: InputSpec, request: InputRequest, refuse?: Refuse): Inputs {
  const { criterion, seed, effort = 'full' } = request;
  const space = new Space(spec, refuse);
  if (space.names.length === 0)
    throw space.refuse(`there are no partitions to combine; list some, each with its blocks`, []);
  const strength = Math.min(strengthOf(request), space.names.length);
  const isTWise = criterion === 'pairwise' || criterion === 'covering-array';
  if (isTWise) checkTWiseSize(space, strength);

  const rules = new InputRules(spec.constraints ?? [], space);
  const bases = baseRows(spec.bases ?? [], rules);
  const deadEnds = new DeadEnds(rules, strength);
  const rows = isTWise
    ? tWiseRows({ rules, deadEnds, base: bases[0] as IndexRow, strength, effort, random: seededRandom(seed) })
    : baseChoiceRows(criterion === 'base-choice' ? bases.slice(0, 1) : bases, rules);
  return {
    rows: rows.map((row): InputRow => space.namedRow(row)),
    ruledOut: deadEnds
      .all()
      .map((cells): RuledOut => ({ blocks: space.named(cells), constraints: rules.blame(cells) })),
  };
}

function strengthOf({ criterion, strength = PAIRS }: InputRequest): number {
  if (!Number.isSafeInteger(strength) || strength < 1)
    throw new GuiripError('bad-option', `The strength is ${strength}. Give a whole number of at least 1.`);
  if (criterion === 'covering-array' || strength === PAIRS) return strength;
  throw new GuiripError(
    'bad-option',
    `The criterion ${criterion} has no strength ${strength}. Use covering-array, or give no strength.`,
  );
}
