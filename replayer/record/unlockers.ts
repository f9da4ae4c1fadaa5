import type { ModelBuilder } from '../../ripper/explore/model-builder.ts';

/** Points for signs that an event enables the goal. Typing scores, since empty fields disable most commands. */
const SCORES = { enablesGoal: 4, enablesNeed: 4, changesWhatRan: 1, types: 4, forEachStepAway: -1 };

/** The events that may enable the goal again after those that `ran`, the likeliest first. */
export function unlockersOf(
  goal: string,
  needs: readonly string[],
  ran: readonly string[],
  modelBuilder: ModelBuilder,
): string[] {
  const touched = new Set(ran.flatMap((id) => [...modelBuilder.relationsOf(id).changes]));
  const scored = [...modelBuilder.events.values()]
    .filter(
      ({ id, kind, gesture }) =>
        kind === 'system' &&
        !modelBuilder.isMove(id) &&
        modelBuilder.pageOf(id) === modelBuilder.pageOf(goal) &&
        gesture !== 'reload' &&
        id !== goal &&
        !needs.includes(id),
    )
    .flatMap(({ id, gesture }) => {
      const { enables, changes } = modelBuilder.relationsOf(id);
      const evidence =
        SCORES.enablesGoal * Number(enables.has(goal)) +
        SCORES.enablesNeed * Number(needs.some((need) => enables.has(need))) +
        SCORES.changesWhatRan * Number([...changes].some((place) => touched.has(place)));
      const score =
        evidence +
        SCORES.types * Number(gesture === 'type') +
        SCORES.forEachStepAway * modelBuilder.paths.to(id).length;
      return evidence > 0 ? { id, score } : [];
    });
  return scored.sort((a, b) => b.score - a.score).map(({ id }) => id);
}
