import { Examiner } from '../replayer/examiner.ts';
import { play } from '../replayer/play.ts';
import type { Build } from './browser/build.ts';
import { Feasibility } from './criteria/index.ts';
import { Job } from './job.ts';
import { chunks, unique } from './model/collections.ts';
import { GuiripError } from './model/errors.ts';
import type { Finding, Result } from './model/finding.ts';
import type { Options } from './model/options.ts';
import type { RecordedTest, Recording } from './model/suite.ts';
import { type Intent, resultOf } from './result.ts';

/** Findings are confirmed after each batch, so that they show early and explain the later ones. */
const BATCH = 48;

/** Replays a recording on the candidate. A live `golden` build lets findings shrink past the recorded steps. */
export async function replay(
  candidate: string,
  recording: Recording,
  options: Options & { golden?: string; finding?: Finding } = {},
): Promise<Result> {
  await using job = await Job.start({ ...options, seed: recording.seed });
  const { workers, noise, budget } = job;
  const subjects = {
    workers,
    candidate: await job.open(candidate),
    golden: options.golden === undefined ? undefined : await job.open(options.golden),
  };
  for (const key of recording.background) workers.shared.background.add(key);
  noise.masks = recording.masks.filter(({ chance }) => !chance);
  noise.dormant = recording.masks.filter(({ chance }) => chance);

  const tests = options.finding ? [await testOf(options.finding, recording, job, subjects.golden)] : recording.tests;
  const examiner = new Examiner(subjects, noise, budget);
  for (const batch of chunks(tests, BATCH)) {
    if (budget.spent) break;
    await examiner.examine(batch);
    job.report(
      'replay',
      examiner.examined.length,
      tests.length - examiner.examined.length,
      examiner.verdict().findings,
    );
  }
  return resultOf(job, {
    verdict: examiner.verdict(),
    tests: examiner.examined,
    intent: intentOf(tests),
    complete: examiner.examined.length === tests.length,
  });
}

/** A replay sets out to cover what its recording does. */
function intentOf(tests: readonly RecordedTest[]): Intent {
  const planned = tests.map(({ ran }) => ran);
  return {
    events: unique(tests.flatMap(({ steps }) => steps.map(({ event }) => event))),
    pairs: { events: unique(planned.flat()), planned },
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
  const recorded = tests.find((test) =>
    steps.every(({ event, nth, value }, index) => {
      const step = test.steps[index];
      return step?.event === event && step.nth === nth && step.value === value;
    }),
  );
  if (!recorded)
    throw new GuiripError(
      'bad-option',
      `The recording has no test with the steps of finding ${id}. Add --golden <target>.`,
    );
  return { row, ran: row, steps, observations: recorded.observations.slice(0, steps.length + 1) };
}
