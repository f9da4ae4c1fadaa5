import { meetGoals } from '../patches.ts';
import { appSize, decidedOnce, feasibleGroups, isLargeApp } from '../planning.ts';
import type { Planning, Proposals, Strategy } from '../strategy.ts';

const smallGroups = decidedOnce((planning): string[][] => {
  let room = isLargeApp(planning) ? appSize(planning) ** 2 : Number.POSITIVE_INFINITY;
  return feasibleGroups(planning).filter(({ length }) => {
    const fits = length ** 3 <= room;
    if (fits) room -= length ** 3;
    return fits;
  });
});

/** All adjacent triples inside each group. In a large app, only of as many groups as cost no more than all its pairs. */
export const smallGroupTriples: Strategy = {
  name: 'small-group-triples',
  propose: (planning): Proposals => triplesIn(smallGroups(planning), planning),
};

/** All adjacent triples inside each of the other groups. */
export const triples: Strategy = {
  name: 'triples',
  propose(planning): Proposals {
    const isDone = (group: string[]): boolean =>
      smallGroups(planning).some((done) => group.every((id) => done.includes(id)));
    return triplesIn(
      feasibleGroups(planning).filter((group) => !isDone(group)),
      planning,
    );
  },
};

function triplesIn(groups: string[][], planning: Planning): Proposals {
  const { length } = planning;
  return meetGoals(() => groups.map((events) => ({ events, criterion: 't-cover', strength: 3, length })), planning);
}
