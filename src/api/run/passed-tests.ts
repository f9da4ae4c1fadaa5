import type { Triage } from '../../../replayer/triage/triage.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { Widget } from '../../model/state.ts';
import type { RecordedTest } from '../../model/suite.ts';
import { type Checkpoint, digestOf } from './checkpoints.ts';
import type { Job } from './job.ts';

type Passed = NonNullable<Checkpoint['passed']>;

/** A build under test, with the digest of its start page. */
interface BuildUnderTest {
  build: Build;
  version: string;
}

export function passedOf(
  job: Job,
  triage: Triage,
  tests: readonly RecordedTest[],
  { build, version }: BuildUnderTest,
): Passed {
  const passed = tests.flatMap((test, index) => (triage.passed.has(test) && !needsServer(test) ? index : []));
  return { candidate: version, served: job.servedBy(build), tests: passed };
}

/** What a server does with a POST cannot be asked again without the test. */
function needsServer({ observations, replies }: RecordedTest): boolean {
  const isSent = ({ role, name = '' }: Widget): boolean => role === 'request' && !name.startsWith('GET ');
  return !replies && observations.some(({ state }) => state.some(isSent));
}

/** Counts what a stopped run has passed on this very candidate, and gives the tests that are left to examine. */
export async function leftToExamine(
  job: Job,
  triage: Triage,
  tests: readonly RecordedTest[],
  { build, version }: BuildUnderTest,
): Promise<RecordedTest[]> {
  const passed = job.earlier?.passed;
  if (passed?.candidate === version && (await job.stillServes(build, passed.served)))
    triage.passOver(passed.tests.flatMap((index) => tests[index] ?? []));
  return tests.filter((test) => !triage.examined.has(test));
}

/** Tells one recording from another. Each widget counts once, however many states hold it. */
export function digestOfTests(tests: readonly RecordedTest[]): string {
  const widgets = new Set<Widget>();
  for (const { observations } of tests)
    for (const { state } of observations) for (const widget of state) widgets.add(widget);
  return digestOf([tests.map(({ steps }) => digestOf(steps.map(({ event }) => event))), [...widgets]]);
}
