import type { Step } from '../../src/model/action.ts';
import { isFailure } from '../../src/model/disruption.ts';
import type { Difference, Oracle } from '../../src/model/finding.ts';
import { isOutsidePage } from '../../src/model/result-source.ts';
import type { Observation } from '../../src/model/state.ts';
import { isTimingTest } from '../../src/model/timing.ts';
import type { Rules } from '../rules.ts';
import { crashOracle, isDead } from './crash-oracle.ts';
import { stateOracle } from './state-oracle.ts';

export interface Judgement {
  differences: Difference[];
  /** What the oracles object to in the golden build itself. */
  alreadyThere: Difference[];
}

/** `more` are the oracles that hold after this step alone. */
export function judge(
  expected: Observation,
  actual: Observation,
  rules: Rules,
  more: readonly Oracle[] = [],
): Judgement {
  const oracles =
    isDead(expected) || isDead(actual) ? [crashOracle] : [crashOracle, stateOracle(rules), ...rules.oracles, ...more];
  const verdicts = oracles.map((oracle): Judgement => {
    const alreadyThere = oracle(expected, expected);
    const known = new Set(alreadyThere.map(keyOfDifference));
    const differences = oracle(actual, expected).filter((difference) => !known.has(keyOfDifference(difference)));
    return { differences, alreadyThere };
  });
  return {
    differences: verdicts.flatMap(({ differences }) => differences),
    alreadyThere: verdicts.flatMap(({ alreadyThere }) => alreadyThere),
  };
}

/**
 * As `judge`, after steps that may be a timing test's. The user's invariants are for an app whose server answers, so there
 * only a crash counts against the golden build. Where that lets a failed request end in an exception, the words of the
 * candidate's exception are those of its HTTP library.
 */
export function judgeAfter(steps: readonly Step[], ...judged: Parameters<typeof judge>): Judgement {
  const { differences, alreadyThere } = judge(...judged);
  if (!isTimingTest(steps)) return { differences, alreadyThere };
  const isException = ({ property }: Difference): boolean => property === 'exception';
  const throwsToo = isFailure(steps.at(-1)?.disruption?.fate) && alreadyThere.some(isException);
  return {
    differences: throwsToo ? differences.filter((one) => !isException(one)) : differences,
    alreadyThere: alreadyThere.filter(({ kind }) => kind === 'crash'),
  };
}

/** No other oracle reads a result outside the page, so there a value that is wrong in another way must count here. */
function keyOfDifference(difference: Difference): string {
  const { place, property, actual } = difference;
  return `${property}\0${place}\0${isOutsidePage(difference) ? actual : ''}`;
}
