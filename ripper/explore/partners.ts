import { maxBy } from 'es-toolkit/array';
import type { History } from './history.ts';
import type { ModelBuilder } from './model-builder.ts';
import { changeBetween, footprintOf } from './step-effect.ts';

/** Events that change so many of the same places work on the same data, as a list's filters and its pager do. */
const LEAST_SHARED = 4;

/** A change still counts as the context of a step after so many others. */
const LATEST = 3;

/** The test's latest events that changed much of the page that it is on, the last first. */
function latestChanges({ steps, views }: History, modelBuilder: ModelBuilder): string[] {
  const changes: string[] = [];
  for (let index = steps.length - 1; index >= 0 && changes.length < LATEST; index--) {
    const [event = '', before, after] = [steps[index]?.event, views[index], views[index + 1]];
    if (!before || !after || modelBuilder.pageIn(before) !== modelBuilder.pageIn(after)) break;
    if (steps[index]?.gesture === 'reload') break;
    if (!modelBuilder.isMove(event) && footprintOf(changeBetween(before, after)).length >= LEAST_SHARED)
      changes.push(event);
  }
  return changes;
}

/** Equal for two pairs of like events on one page. */
function keyOf(pair: string[], { views }: History, modelBuilder: ModelBuilder): string {
  const view = views.at(-1);
  return [view && modelBuilder.pageIn(view), ...pair.map((id) => modelBuilder.events.get(id)?.family)].join();
}

/** The keys of the pairs that the test's last step has completed. */
export function pairsCompleted(history: History, modelBuilder: ModelBuilder): string[] {
  const [last, ...earlier] = latestChanges(history, modelBuilder);
  return last === history.steps.at(-1)?.event
    ? earlier.map((first) => keyOf([first, last ?? ''], history, modelBuilder))
    : [];
}

/** An event at hand that works on the same data as one of the latest changes, and whose like has not come after its like. */
export function nextPartner(
  history: History,
  modelBuilder: ModelBuilder,
  paired: ReadonlySet<string>,
): { id: string; key: string } | undefined {
  const view = history.views.at(-1);
  const atHand = (view ? modelBuilder.openIds(view) : []).filter((id) => {
    const event = modelBuilder.events.get(id);
    return event?.gesture === 'click' && !modelBuilder.isMove(id);
  });
  const partners = latestChanges(history, modelBuilder)
    .slice(0, LATEST - 1)
    .flatMap((change) => {
      const { changes } = modelBuilder.relationsOf(change);
      const unlike = atHand.filter(
        (id) => modelBuilder.events.get(id)?.family !== modelBuilder.events.get(change)?.family,
      );
      return unlike.map((id) => ({
        id,
        key: keyOf([change, id], history, modelBuilder),
        shared: [...modelBuilder.relationsOf(id).changes].filter((place) => changes.has(place)).length,
      }));
    });
  return maxBy(
    partners.filter(({ key, shared }) => shared >= LEAST_SHARED && !paired.has(key)),
    ({ shared }) => shared,
  );
}
