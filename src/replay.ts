import { play } from '../replayer/play.ts';
import { beginsWith, prefixOf } from '../replayer/prefix.ts';
import type { Build } from './browser/build.ts';
import { digestOf } from './checkpoints.ts';
import { Feasibility } from './criteria/index.ts';
import { updateDossier } from './dossier.ts';
import { leftToExamine, passedOf } from './examining.ts';
import { Job } from './job.ts';
import { chunks, unique } from './model/collections.ts';
import { GuiripError } from './model/errors.ts';
import { assignmentIn, blocksIn } from './model/fields.ts';
import type { Finding, Result } from './model/finding.ts';
import { DOSSIER, type Options } from './model/options.ts';
import type { Widget } from './model/state.ts';
import type { RecordedTest, Recording } from './model/suite.ts';
import { type Intent, type Outcome, resultOf, resultSoFar } from './result.ts';

/** Findings are confirmed after each batch, so that they show early and explain the later ones. */
const BATCH = 48;

/** Replays a recording on the candidate. A live `golden` build lets findings shrink past the recorded steps. */
export async function replay(
  candidate: string,
  recording: Recording,
  options: Options & { golden?: string; finding?: Finding } = {},
): Promise<Result> {
  await using job = await Job.replaying(recording, options);
  const { workers, noise, budget } = job;
  const build = await job.open(candidate);
  // The finding of a check with one target is a crash or a broken expectation, and needs nothing to compare with.
  const isAlone = options.finding !== undefined && options.golden === candidate;
  const golden = options.golden === undefined ? undefined : isAlone ? build : await job.open(options.golden);
  const subjects = { workers, candidate: build, golden };

  const tests = options.finding
    ? [await testOf(options.finding, recording, job, subjects.golden)]
    : job.testsOf(recording);
  const version = await job.versionOf(subjects.candidate, { impatient: true, replies: tests[0]?.replies });
  await job.resume('replay', [subjects.golden?.target, digestOfTests(tests)]);
  const examiner = job.examinerOf(subjects);
  const intent = intentOf(tests);
  const outcome = (): Outcome => ({
    verdict: { ...examiner.verdict(), ...(options.finding && { traceability: undefined }) },
    tests: examiner.examined,
    intent,
    complete: examiner.examined.length === tests.length,
  });
  for (const batch of chunks(leftToExamine(examiner, tests, version, job.earlier?.passed), BATCH)) {
    if (budget.spent) break;
    await examiner.examine(batch);
    await job.checkpoints?.save(() => ({
      passed: passedOf(examiner, tests, version),
      result: resultSoFar(job, outcome()),
    }));
    job.report(
      'replay',
      examiner.examined.length,
      tests.length - examiner.examined.length,
      examiner.verdict().findings,
    );
    await updateDossier(options[DOSSIER], examiner, subjects, noise);
  }
  await updateDossier(options[DOSSIER], examiner, subjects, noise);
  await workers.servers.leaveClean();
  return resultOf(job, outcome());
}

/** Tells one recording from another. Each widget counts once, however many states hold it. */
function digestOfTests(tests: readonly RecordedTest[]): string {
  const widgets = new Set<Widget>();
  for (const { observations } of tests)
    for (const { state } of observations) for (const widget of state) widgets.add(widget);
  return digestOf([tests.map(({ steps }) => steps.map(({ event }) => event)), [...widgets]]);
}

/** A replay sets out to cover what its recording does. */
function intentOf(tests: readonly RecordedTest[]): Intent {
  const planned = tests.map(({ ran }) => ran);
  return {
    events: unique(tests.flatMap(({ steps }) => steps.map(({ event }) => event))),
    pairs: { events: unique(planned.flat()).filter((item) => !assignmentIn(item)), planned },
    blocks: blocksIn(planned),
    goals: [],
    skipped: [],
    feasibility: new Feasibility(),
  };
}

/** A finding's own steps, with the golden build's states for them. */
async function testOf(
  { id, steps }: Finding,
  { tests }: Recording,
  job: Job,
  golden: Build | undefined,
): Promise<RecordedTest> {
  const row = steps.map(({ event }) => event);
  if (golden) return { row, ran: row, ...(await job.workers.run(golden, {}, (session) => play(session, steps))) };
  const recorded = tests.find((test) => beginsWith(test, steps));
  if (!recorded)
    throw new GuiripError(
      'bad-option',
      `The recording has no test with the steps of finding ${id}. Add --golden <target>.`,
    );
  return { row, ran: row, ...prefixOf(recorded, steps.length), steps };
}
