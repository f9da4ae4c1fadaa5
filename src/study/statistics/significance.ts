import { fTail } from './f-distribution.ts';
import { mean, squaredDeviations, sum, varies } from './summary.ts';

export const ALPHA = 0.05;

export interface Anova {
  f: number;
  degrees: [between: number, within: number];
  p: number;
  /** η²: the share of the variance that lies between the groups. */
  explained: number;
}

/** One-way. Undefined where nothing varies, or there are too few groups or values. No group may be empty. */
export function anova(groups: readonly (readonly number[])[]): Anova | undefined {
  const all = groups.flat();
  const degrees: Anova['degrees'] = [groups.length - 1, all.length - groups.length];
  if (Math.min(...degrees) < 1 || !varies(all)) return undefined;
  const centre = mean(all);
  const between = sum(groups.map((group) => group.length * (mean(group) - centre) ** 2));
  const within = sum(groups.map(squaredDeviations));
  const f = between / degrees[0] / (within / degrees[1]);
  return { f, degrees, p: fTail(f, ...degrees), explained: between / (between + within) };
}

/** The two-sided p of a paired t-test. Undefined for fewer than two pairs, and where no pair differs. */
export function pairedP(differences: readonly number[]): number | undefined {
  const degrees = differences.length - 1;
  if (degrees < 1 || differences.every((difference) => difference === 0)) return undefined;
  const variance = squaredDeviations(differences) / degrees;
  return fTail((differences.length * mean(differences) ** 2) / variance, 1, degrees);
}
