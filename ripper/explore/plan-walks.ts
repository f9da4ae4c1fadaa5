import { chunk, uniqBy } from 'es-toolkit/array';
import { groupBy } from '../../src/model/collections.ts';
import type { Aim } from '../aim/aim.ts';
import { AimedPriority } from './aimed-priority.ts';
import type { Learner } from './learner.ts';
import { goalKeyOf, type WalkPlan } from './next-action.ts';
import { tierOf } from './priority.ts';

/** Fewer actions are not worth a load of their own. */
const LEAST_SHARE = 3;

/** Deals the actions of the best tier out to at most so many walks, each of which begins with its best. The actions
 * of one page, and then of one path, stay together where they can. */
export function planWalks(learner: Learner, most: number, length: number, aim?: Aim): WalkPlan[] {
  const aimedWorthOf = aim && new AimedPriority(aim, learner).worths();
  const ranked = [...learner.frontier.waiting]
    .map(([id, available]) => ({
      id,
      goal: goalKeyOf(id, available),
      worth: aimedWorthOf?.(id, available) ?? learner.worthOf(available),
    }))
    .map((one) => ({ ...one, score: aim ? one.worth : learner.scoreOf(one.id, one.worth) }))
    .sort((a, b) => b.score - a.score);
  const tier = (aim ? AimedPriority.tierOf : tierOf)(Math.max(0, ...ranked.map(({ worth }) => worth)));
  const due = uniqBy(
    ranked.filter(({ worth }) => worth >= tier),
    ({ goal }) => goal,
  );
  const size = Math.max(LEAST_SHARE, Math.ceil(due.length / most));
  const { modelBuilder } = learner;
  const byPage = groupBy(due, ({ id }) => modelBuilder.pageOf(id));
  const together = (some: typeof due): typeof due =>
    [...groupBy(some, ({ id }) => String(modelBuilder.paths.to(id))).values()].flat();
  const shares = [...byPage.values()].flatMap((some) => chunk(together(some), size));
  const count = Math.min(most, shares.length, Math.ceil(due.length / LEAST_SHARE));
  return shares.slice(0, count).map(([first], walk) => ({
    lead: first?.id ?? '',
    tier,
    taken: new Set(shares.flatMap((some, index) => (index % count === walk ? [] : some.map(({ goal }) => goal)))),
    length,
    aim,
  }));
}
