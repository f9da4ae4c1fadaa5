import { chunk } from 'es-toolkit/array';
import { isRestart } from '../../../ripper/graph/groups.ts';
import { measureCriterion, rowsCovering } from '../../../src/criteria/index.ts';
import { inTurns } from '../../../src/model/collections.ts';
import type { Row } from '../../../src/model/suite.ts';
import { meetGoals } from '../patches.ts';
import { feasibleEvents, feasibleGroups } from '../planning.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** So many groups take turns. More would leave each too small a share of a short budget. */
const GROUPS_AT_ONCE = 8;

/** All ordered pairs of events, adjacent and apart. */
export const pairs: Strategy = {
  name: 'pairs',
  propose(planning): Proposals {
    const { length } = planning;
    return meetGoals(
      () => [{ events: feasibleEvents(planning), criterion: 't-star-cover', strength: 2, length }],
      planning,
    );
  },
};

/** The adjacent pairs inside each group that no test, and no earlier group, has covered. */
export const groupPairs: Strategy = {
  name: 'group-pairs',
  *propose(planning): Proposals {
    const { length, tracker } = planning;
    const restarts = new Set(
      planning
        .model()
        .events.filter(isRestart)
        .map(({ id }) => id),
    );
    const planned: Row[] = [...(tracker?.ran ?? [])];
    const byGroup = feasibleGroups(planning).map((group) => {
      // A reload costs as much as many steps, and has rows of its own.
      const events = group.filter((id) => !restarts.has(id));
      const { missing } = measureCriterion(events, planned, {
        criterion: 't-cover',
        strength: 2,
        length,
        listMissing: events.length ** 2,
      });
      const rows = rowsCovering(missing, length, events[0] ?? '');
      planned.push(...rows);
      return rows;
    });
    yield {
      rows: chunk(
        byGroup.filter((rows) => rows.length > 0),
        GROUPS_AT_ONCE,
      ).flatMap(inTurns),
      divisible: true,
    };
  },
};
