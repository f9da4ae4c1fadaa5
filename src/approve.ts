import type { Ruling } from '../replayer/approval/blame.ts';
import { recordNewcomers } from '../replayer/approval/newcomers.ts';
import { type Renaming, renamedModel } from '../replayer/approval/rename.ts';
import { type Revision, revise } from '../replayer/approval/revise.ts';
import { familySpotOf, mayHide, spotOf } from '../replayer/causes.ts';
import { play } from '../replayer/play.ts';
import { sampleNoise } from '../replayer/sample.ts';
import type { Build } from './browser/build.ts';
import { uniqueBy } from './model/collections.ts';
import { GuiripError } from './model/errors.ts';
import type { Difference, Finding } from './model/finding.ts';
import type { Model } from './model/gui.ts';
import type { Options } from './model/options.ts';
import type { RecordedTest, Recording, Trace } from './model/suite.ts';
import { withoutExcluded } from './run/exclusion.ts';
import { Job } from './run/job.ts';

export interface Approval extends Renaming {
  /** Those that were asked for, and showed. */
  approved: Finding[];
  recording: Recording;
  model: Model | undefined;
  /** The events that came in, and the tests that were recorded for them. */
  added: { events: string[]; tests: RecordedTest[] };
  /** Differences that belong to no finding, and stay. */
  strays: Difference[];
}

/** Takes the approved findings into the recording, by playing it on the candidate that they were found in. */
export async function approve(
  candidate: string,
  rulings: readonly Ruling[],
  stored: { recording: Recording; model?: Model },
  options: Options,
): Promise<Approval> {
  await using job = await Job.replaying(stored.recording, options);
  const { workers, noise, budget } = job;
  const build = await job.open(candidate);
  const played = await reviseAll(job, build, withoutExcluded(stored.recording, job.config), rulings);
  // A test that is played only up to an excluded event keeps its further steps, unless they are now out of date.
  const revisions = played.map((revision, index) =>
    revision.taken.size > 0 ? revision : { ...revision, test: stored.recording.tests[index] ?? revision.test },
  );
  const approved = rulings
    .filter((ruling) => revisions.some(({ taken }) => taken.has(ruling)))
    .map(({ finding }) => finding);
  if (approved.length === 0)
    throw new GuiripError(
      'bad-target',
      `In the recorded tests, ${build.target} does not show that change apart from other findings. Replay it again, and approve what that finds.`,
    );

  // Tests that were cut short may have become the same.
  const kept = uniqueBy(revisions, ({ test, barred }) => (barred ? JSON.stringify(test.steps) : test));
  const performed = new Set(kept.flatMap(({ test }) => test.steps.map(({ event }) => event)));
  // A label that changes as it is used may be renamed in one state and not in another.
  const renamed = new Map(revisions.flatMap((revision) => [...revision.renamed]).filter(([id]) => !performed.has(id)));
  const removed = new Set(
    revisions.flatMap(({ barred }) => barred ?? []).filter((id) => !performed.has(id) && !renamed.has(id)),
  );
  const refused = rulings.filter(({ isApproved }) => !isApproved);

  const model = stored.model && renamedModel(stored.model, { renamed, removed });
  const explorer = model && (await job.rip(build, budget, model));
  const added = explorer
    ? await recordNewcomers(revisions, explorer, refused, noise, budget)
    : { events: [], tests: [] };
  await workers.servers.leaveClean();
  const tests = [...kept.map(({ test }) => test), ...added.tests];
  const strays = uniqueBy(
    revisions.flatMap((revision) => revision.strays),
    spotOf,
  );
  // What is not approved must not be masked either.
  const unsettled = [...refused.flatMap(({ reach }) => reach.spots), ...strays.map(familySpotOf)];
  const masks = noise.all.filter(
    (mask) => stored.recording.masks.includes(mask) || !unsettled.some((spot) => mayHide(mask, spot)),
  );
  const recording = { ...stored.recording, masks, tests };
  return { approved, recording, model: explorer?.model(), renamed, removed, added, strays };
}

async function reviseAll(
  job: Job,
  build: Build,
  tests: RecordedTest[],
  rulings: readonly Ruling[],
): Promise<Revision[]> {
  const { workers, noise, budget } = job;
  let done = 0;
  const playOn = async (test: RecordedTest, replies: Trace['replies']): Promise<Trace> => {
    const trace = await workers.run(build, { replies, budget }, (session) => play(session, test.steps, test));
    if (trace) return trace;
    throw new GuiripError('not-enough-tested', 'The budget ran out, and nothing was approved. Give a larger --budget.');
  };
  const revisions = tests.map(async (test) => {
    const revision = revise(test, await playOn(test, test.replies), rulings, noise);
    job.report('approve', ++done, tests.length - done);
    if (!test.replies || !revision.arrivals.some(({ widget }) => widget.role === 'request')) return revision;
    // The recorded backend has no reply to a new request.
    const live = await playOn(test, undefined);
    const anew = revise(test, live, rulings, noise);
    return { ...anew, test: { ...anew.test, replies: live.replies } };
  });
  const all = await Promise.all(revisions);
  await learnNewNoise(job, build, all);
  return all;
}

/** The candidate is golden now where it was approved, so it may teach what varies there. */
async function learnNewNoise({ workers, noise }: Job, build: Build, revisions: readonly Revision[]): Promise<void> {
  const sample = revisions.filter(({ taken, test }) => taken.size > 0 && noise.showsNews(test));
  const firsts = await Promise.all(
    sample.map(({ test }) =>
      workers.run(build, { replies: test.replies }, (session) => play(session, test.steps, test)),
    ),
  );
  noise.forgetSample();
  await sampleNoise(firsts, workers, build, noise);
}
