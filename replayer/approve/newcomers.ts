import { uniq, uniqBy } from 'es-toolkit/array';
import { amend, likewise } from '../../oracles/index.ts';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import type { KnownEvent } from '../../ripper/explore/model-builder.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import type { Step } from '../../src/model/action.ts';
import { Budget } from '../../src/model/budget.ts';
import { deviceOf } from '../../src/model/device.ts';
import type { Widget } from '../../src/model/state.ts';
import type { RecordedTest, Row } from '../../src/model/suite.ts';
import { eventRows } from '../plan/event-rows.ts';
import { fixedRows } from '../plan/strategy.ts';
import type { Noise } from '../record/noise.ts';
import { play } from '../record/play.ts';
import { cutShort } from '../record/prefix.ts';
import { sampleNoise } from '../record/sample.ts';
import { SuiteRecorder } from '../record/suite-recorder.ts';
import { occursIn } from '../triage/causes.ts';
import type { Revision } from './revise.ts';

/** A new event is tried before and after so many of those that it is grouped with. */
const MOST_PARTNERS = 12;

/** The time for those pairs, where the user has given no budget. */
const PAIRS_MS = 2000;

/** Steps after which the candidate differs in a way that is not approved. */
type RefusedChanges = readonly (readonly Step[])[];

/** Rips the widgets that an approval brings in, and records tests for their events on the candidate. */
export async function recordNewcomers(
  revisions: readonly Revision[],
  explorer: Explorer,
  refused: RefusedChanges,
  noise: Noise,
  budget: Budget,
): Promise<{ events: string[]; tests: RecordedTest[] }> {
  const { runner, build, modelBuilder } = explorer.ripContext;
  const known = new Set(modelBuilder.events.keys());
  const pages = new Set(modelBuilder.windows.list().map(({ name }) => name));
  // The model is that of the config's own window.
  const arrivals = revisions
    .filter(({ test }) => !deviceOf(test.steps))
    .flatMap(({ test, arrivals: some }) => some.map(({ taken, widget }) => ({ test: cutShort(test, taken), widget })))
    .filter(({ test, widget }) => !isCell(widget, test))
    .sort((a, b) => a.test.steps.length - b.test.steps.length);
  const arrived = new Set(arrivals.map(({ widget }) => widget.id));
  const intruders = new Set(revisions.flatMap((revision) => revision.intruders));
  const firstSights = uniqBy(arrivals, ({ widget }) => widget.id).map(({ test }) => test);
  for (const test of uniqBy(firstSights, ({ steps }) => JSON.stringify(steps))) {
    const session = await runner.run(build, { actions: true, replies: test.replies }, async (live) => {
      await play(live, test.steps, test);
      return live;
    });
    explorer.lookAt(session, (widget) => arrived.has(widget), intruders);
  }
  // A model of a large app lacks much that is not new, and a new link may lead there.
  const isNewcomer = (id: string, widget = ''): boolean => {
    const path = modelBuilder.paths.to(id).flatMap((step) => modelBuilder.events.get(step) ?? []);
    const opener = path.findIndex((event) => arrived.has(event.widget ?? ''));
    const opensNew = (event: KnownEvent): boolean => event.leadsTo === undefined || !pages.has(event.leadsTo);
    return arrived.has(widget) || (opener >= 0 && path.slice(opener).every(opensNew));
  };
  await explorer.explore(
    budget.share(0.5),
    (id, { action, speculative }) => isNewcomer(id, action.widget) && (!speculative || action.gesture === 'click'),
  );
  explorer.adoptUntried();

  const model = explorer.model();
  const fresh = model.events.filter(({ id, widget }) => !known.has(id) && isNewcomer(id, widget));
  const freshIds = new Set(fresh.map(({ id }) => id));
  const isKept = (id: string): boolean => known.has(id) || freshIds.has(id);
  const combinable = new Set(combinableEvents(model).flatMap(({ id }) => (isKept(id) ? id : [])));
  const pairs = fresh.flatMap(({ id }): Row[] => {
    const grouped = model.groups.flatMap(({ events }) => (events.includes(id) ? events.filter(isKept) : []));
    const partners = combinable.has(id) ? uniq([id, ...grouped, ...combinable]).slice(0, MOST_PARTNERS) : [];
    return partners.map((other) => [other, id, other]);
  });
  const record = async (name: string, rows: Row[], within: Budget): Promise<RecordedTest[]> => {
    const suiteRecorder = new SuiteRecorder(explorer, within);
    for await (const batch of suiteRecorder.record([fixedRows(name, rows)]))
      await sampleNoise(batch, runner, build, noise);
    return suiteRecorder.tests;
  };
  const alone = await record('new-events', eventRows(fresh, 0), budget);
  const combined = await record('new-pairs', pairs, Number.isFinite(budget.leftMs) ? budget : new Budget(PAIRS_MS));
  const tests = [...alone, ...combined].map((test) => withoutRefused(test, revisions, refused));
  return { events: [...freshIds], tests: tests.filter(({ steps }) => steps.some(({ event }) => freshIds.has(event))) };
}

/** A click on a new column's text does what one on its row always did. */
function isCell({ role, place }: Widget, { observations }: RecordedTest): boolean {
  return role === 'text' && (observations.at(-1)?.state.filter((one) => one.place === place).length ?? 0) > 1;
}

/** A test that is recorded on the candidate must not make golden what is not approved. */
function withoutRefused(test: RecordedTest, revisions: readonly Revision[], refused: RefusedChanges): RecordedTest {
  const setsOff = (taken: number): boolean =>
    refused.some((steps) => steps.length > 0 && occursIn(steps, test.steps.slice(0, taken + 1)));
  const end = test.steps.findIndex((_, taken) => setsOff(taken));
  const cut = end < 0 ? test : cutShort(test, end);
  const [loaded, golden] = [cut.observations[0]?.state, revisions[0]?.test.observations[0]?.state];
  if (!loaded || !golden || !refused.some((steps) => steps.length === 0)) return cut;
  // Going from the candidate's start page to the golden one undoes what is wrong from the load on.
  const undo = likewise(loaded, amend(loaded, golden, []));
  return {
    ...cut,
    observations: cut.observations.map((observation) => ({ ...observation, state: undo(observation.state).state })),
  };
}
