import type { Estimate } from '../../model/study.ts';
import { mean, squaredDeviations, sum } from './summary.ts';

const Z_95 = 1.96;
/** Where n faults all agree, three in n of the others may still not. */
const RULE_OF_THREE = 3;

/** A number for each fault, which depends on a sample of tests. */
export interface PerFault<Test> {
  tests: readonly Test[];
  values(without?: Test): number[];
}

export function difference<Test>(one: PerFault<Test>, other: PerFault<Test>): PerFault<Test> {
  return {
    tests: [...new Set([...one.tests, ...other.tests])],
    values(without): number[] {
      const subtracted = other.values(without);
      return one.values(without).map((value, fault) => value - (subtracted[fault] as number));
    },
  };
}

/**
 * The mean of values from `least` to 1, by a jackknife over faults and over tests. A single kill adds to both
 * variances, so its part is taken off once. There must be a fault.
 */
export function meanOverFaults<Test>({ tests, values }: PerFault<Test>, least: 0 | -1 = 0): Estimate {
  const all = values();
  const count = all.length;
  const changes = tests.map((test) => values(test).map((value, fault) => (value - (all[fault] as number)) / count));
  const ofFaults = count > 1 ? squaredDeviations(all) / (count - 1) / count : 0;
  const ofTests = tests.length > 1 ? (squaredDeviations(changes.map(sum)) * (tests.length - 1)) / tests.length : 0;
  const ofKills = sum(changes.map((own) => sum(own.map((change) => change ** 2))));
  const variance = ofFaults + Math.max(0, ofTests - ofKills);
  return around(mean(all), Math.max(Z_95 * Math.sqrt(variance), RULE_OF_THREE / count), least);
}

/** A figure from `least` to 1, with the spread of its resampled values. Where most samples lack it, it may be anything. */
export function fromResamples(value: number, resampled: readonly (number | undefined)[], least: 0 | -1): Estimate {
  const known = resampled.filter((one) => one !== undefined);
  if (2 * known.length <= resampled.length) return around(value, Infinity, least);
  return around(value, Z_95 * Math.sqrt(squaredDeviations(known) / (known.length - 1)), least);
}

function around(value: number, margin: number, least: number): Estimate {
  return { value, low: Math.max(Math.min(least, value), value - margin), high: Math.min(1, value + margin) };
}
