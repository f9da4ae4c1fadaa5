import TinyQueue from 'tinyqueue';
import type { View } from '../../src/model/view.ts';
import type { History } from './history.ts';
import type { ModelBuilder } from './model-builder.ts';

export const BACK = 'go back';

/** Another page takes longer to show than a menu does. */
const COST = { opening: 1, page: 2 };

/** The moves that lead from where a test is to where an event can be performed. */
export interface Way {
  moves: readonly string[];
  cost: number;
}

/** The cheapest way to each event that moves are known to lead to. */
export function waysFrom(history: History, modelBuilder: ModelBuilder): Map<string, Way> {
  const ways = new Map<string, Way>();
  const queue = new TinyQueue<Way & { reaches: Iterable<string> }>([], (a, b) => a.cost - b.cost);
  const view = history.views.at(-1);
  if (view) queue.push({ moves: [], cost: 0, reaches: modelBuilder.openIds(view) });
  const page = view && modelBuilder.pageIn(view);
  const previous = view && modelBuilder.open(view, BACK) && previousPage(history);
  if (previous && modelBuilder.pageIn(previous) !== page) {
    const lasting = modelBuilder.openIds(previous).filter((id) => !modelBuilder.open(previous, id)?.container);
    queue.push({ moves: [BACK], cost: COST.page + COST.opening / 2, reaches: lasting });
  }
  for (let next = queue.pop(); next; next = queue.pop()) {
    for (const id of next.reaches) {
      if (ways.has(id)) continue;
      ways.set(id, next);
      const event = modelBuilder.events.get(id);
      if (!event?.widget && event?.gesture !== 'visit') continue;
      if (!modelBuilder.isMove(id)) continue;
      if (event.leadsTo === page && event.gesture !== 'visit' && !modelBuilder.isTab(id)) continue;
      const { follows, enables } = modelBuilder.relationsOf(id);
      // What the move last showed in this test says more than all that it ever has.
      const shown = history.views[history.steps.findLastIndex((step) => step.event === id) + 1 || -1];
      const reaches = shown ? modelBuilder.openIds(shown) : event.leadsTo ? follows : enables;
      const cost = event.leadsTo ? COST.page : COST.opening;
      queue.push({ moves: [...next.moves, id], cost: next.cost + cost, reaches });
    }
  }
  return ways;
}

/** What the test last showed of the page that Back leads to. */
function previousPage({ steps, views }: History): View | undefined {
  const stack: View[] = [];
  for (const [index, { gesture }] of steps.entries()) {
    const [before, after] = [views[index], views[index + 1]];
    if (gesture === 'back') stack.pop();
    else if (before && before.observation.state[0]?.url !== after?.observation.state[0]?.url) stack.push(before);
  }
  return stack.at(-1);
}
