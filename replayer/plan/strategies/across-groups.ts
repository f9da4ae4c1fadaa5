import { randomWalks } from '../../../src/criteria/index.ts';
import { seededRandom } from '../../../src/model/random.ts';
import { combinableGraph } from '../event-rows.ts';
import type { Proposals, Strategy } from '../strategy.ts';

/** So many steps for each event of the app. More would hold up the strategies that come after. */
const STEPS_AN_EVENT = 2;

/** Walks along the EIG's edges, which combine events of different groups long before all pairs do. */
export const acrossGroups: Strategy = {
  name: 'across-groups',
  *propose({ model, length, config }): Proposals {
    const follows = combinableGraph(model());
    const walks = randomWalks(follows, 1, length, seededRandom(config.seed));
    yield { rows: walks.slice(0, Math.ceil((STEPS_AN_EVENT * follows.size) / length)), divisible: true };
  },
};
