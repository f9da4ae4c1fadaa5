import { asksForCriterion, type ShardOptions, type SuiteOptions } from '../config/options.ts';
import { codeOf, countsOf, type Fault, FaultTrial, idOfTest, scoresOf, verdictOn } from '../faults/index.ts';
import { GuiripError } from '../model/errors.ts';
import type { Model } from '../model/gui.ts';
import type { Mutation } from '../model/mutation.ts';
import { seededRandom, shuffled } from '../model/random.ts';
import { isDealtTo, WHOLE } from '../model/shard.ts';
import type { Recording, Suite } from '../model/suite.ts';
import { subfolderIn } from '../store/paths.ts';
import { readRecording } from '../store/recording-reader.ts';
import type { MutationFiles } from './folder/mutation-files.ts';
import { writeMutationFiles } from './folder/mutation-files.ts';
import { claimFolder } from './folder/out-folder.ts';
import { readIfThere, readPlan, requireStored, savePlan, saveRecording, wantsNewSuite } from './folder/stored.ts';
import { recordOn } from './record.ts';
import type { Call } from './run/call.ts';
import { runCall } from './run/call.ts';
import { digestOf } from './run/checkpoints.ts';
import { withoutExcluded } from './run/exclusion.ts';
import { fingerprintOf } from './run/fingerprint.ts';
import { Job } from './run/job.ts';
import type { Run } from './run/recording-run.ts';
import { measuredPool, mutantRunnerFor, type SeedingOptions } from './run/seeding.ts';
import { digestOfTests, writeShard } from './run/shard-results.ts';

/** Each survivor costs a run of the suite, so one that is made here is kept small, and gets little of the budget. */
const OWN_SUITE = { tests: 50, length: 4, share: 0.3 };

export interface MutateOptions extends SeedingOptions, SuiteOptions, ShardOptions {
  /** The suite to score. Without one here or in `out`, `suite` or a generated one is recorded first. */
  recording?: Recording;
  model?: Model;
  suite?: Suite;
  /** Run every test that could kill a fault, and not only up to the first that does. */
  matrix?: boolean;
}

export interface MutationRun {
  mutation: Mutation;
  /** The suite that was recorded to be scored, where there was none. */
  run?: Run;
  /** What was written in `out`. */
  files?: MutationFiles;
}

/** Seeds faults in the app's scripts as they are served, and finds which of them the suite kills. */
export function mutate(target: string, options: MutateOptions = {}): Promise<MutationRun> {
  return runCall('mutate', options, async (call) => {
    const { out, events } = call;
    if (!out) return scoreSuite(target, options, call);
    using own = await claimFolder(subfolderIn(out.path, 'mutation'), events);
    const isOwnSuite = wantsNewSuite(options) || options.suite !== undefined;
    const recording =
      options.recording ?? (isOwnSuite ? undefined : await readIfThere(out, 'recording', readRecording));
    if (!recording) requireStored(options, 'a recording', '"guirip record"');
    const plan = recording ? {} : await readPlan(out, options);
    const { mutation, run } = await scoreSuite(target, { ...options, ...plan, recording }, call);
    // A suite that was made only to be scored must not replace the golden recording, or a suite of the user's.
    if (run && !isOwnSuite) {
      await savePlan(out, run, plan);
      await saveRecording(out, run.recording);
    }
    return { mutation, run, files: await writeMutationFiles(own, mutation, target) };
  });
}

async function scoreSuite(target: string, options: MutateOptions, call: Call): Promise<MutationRun> {
  const given = options.recording;
  await using job = await (given ? Job.replaying(given, options, call) : Job.start(options, call));
  const { workers, budget, config } = job;
  const build = await job.open(target);
  const seeded = [];
  for (const other of options.seeded ?? []) seeded.push(await job.open(other));
  const suiteOptions = asksForCriterion(options) ? options : { length: OWN_SUITE.length, ...options };
  const run = given
    ? undefined
    : await recordOn(job, build, budget.share(OWN_SUITE.share), suiteOptions, { enoughTests: OWN_SUITE.tests });
  const runner = mutantRunnerFor(job, build, options);
  const pool = await measuredPool(
    job,
    runner,
    given ? withoutExcluded(given, job.config) : (run?.recording.tests ?? []),
    options,
  );

  const shard = options.shard ?? WHOLE;
  const covered = runner.codebase
    .mutants()
    .filter((mutant) => isDealtTo(shard, mutant.number) && pool.witnessesOf(mutant).covering.length > 0);
  // Whatever part of a shuffled list the budget reaches is a fair sample.
  const faults: Fault[] = [
    ...seeded.filter((_, index) => isDealtTo(shard, index)),
    ...shuffled(covered, seededRandom(options.seed ?? config.seed)),
  ];
  let done = 0;
  const onJudged = (): void => job.report('mutate', ++done, faults.length - done);
  const trial = new FaultTrial(runner, pool, {
    isFull: options.matrix ?? false,
    atOnce: workers.count,
    budget,
    onJudged,
  });
  const verdicts = await trial.judge(faults);
  if (verdicts.length === 0 && faults.length > 0)
    throw new GuiripError(
      'not-enough-tested',
      'The budget ran out before a fault was judged. Give a larger --budget, or a smaller suite.',
    );
  await workers.servers.leaveClean();

  const kills = new Map(faults.map((fault, index) => [fault, verdicts[index]]));
  const { secrets } = workers.shared;
  const mutants = runner.codebase.mutants().map((mutant) => verdictOn(mutant, pool, kills.get(mutant), secrets));
  const counts = countsOf(mutants);
  const mutation = {
    ...codeOf(runner.codebase, pool, secrets),
    mutants,
    counts,
    score: scoresOf(counts),
    seeded: seeded.map((one) => ({
      target: one.target,
      killedBy: kills.get(one) && [...(kills.get(one)?.keys() ?? [])].map(idOfTest),
    })),
    stats: { tests: pool.tests.length, ...job.effort },
  };
  if (options.shard && call.out) {
    const { tests, ...rest } = mutation;
    const code = digestOf([mutants.map(({ id }) => id).sort(), seeded.length]);
    await writeShard(call.out.path, {
      command: 'mutate',
      shard,
      fingerprint: fingerprintOf(job, digestOfTests(given?.tests ?? []), code),
      builds: { candidate: build.target },
      mutation: rest,
      tests: tests.map((test) => ({ ...test, hits: [...test.hits] })),
    });
  }
  return { mutation, run };
}
