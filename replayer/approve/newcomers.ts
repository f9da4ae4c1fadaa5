import { uniq, uniqBy } from 'es-toolkit/array';
import { amend, likewise } from '../../oracles/index.ts';
import type { Explorer } from '../../ripper/explore/explorer.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import type { Step } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import { deviceOf } from '../../src/model/device.ts';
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
  // The model is that of the config's own window.
  const arrivals = revisions
    .filter(({ test }) => !deviceOf(test.steps))
    .flatMap(({ test, arrivals: some }) => some.map(({ taken, widget }) => ({ test: cutShort(test, taken), widget })))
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
  await explorer.explore(budget.share(0.5));
  explorer.adoptUntried();

  const model = explorer.model();
  const fresh = model.events.filter(({ id }) => !known.has(id));
  const combinable = new Set(combinableEvents(model).map(({ id }) => id));
  const pairs = fresh.flatMap(({ id }): Row[] => {
    const grouped = model.groups.flatMap(({ events }) => (events.includes(id) ? events : []));
    const partners = combinable.has(id) ? uniq([id, ...grouped, ...combinable]).slice(0, MOST_PARTNERS) : [];
    return partners.map((other) => [other, id, other]);
  });
  const suiteRecorder = new SuiteRecorder(explorer, budget);
  const plan = [fixedRows('new-events', eventRows(fresh, 0)), fixedRows('new-pairs', pairs)];
  for await (const batch of suiteRecorder.record(plan)) await sampleNoise(batch, runner, build, noise);
  const tests = suiteRecorder.tests.map((test) => withoutRefused(test, revisions, refused));
  const isNew = ({ event }: { event: string }): boolean => !known.has(event);
  return { events: fresh.map(({ id }) => id), tests: tests.filter(({ steps }) => steps.some(isNew)) };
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
