import { play } from '../../replayer/record/play.ts';
import { beginsWith, prefixOf } from '../../replayer/record/prefix.ts';
import { familySpotOf } from '../../replayer/triage/causes.ts';
import { ROUND } from '../../replayer/triage/symptoms.ts';
import type { Triage } from '../../replayer/triage/triage.ts';
import type { Build } from '../browser/targets/build.ts';
import { matcherOf } from '../config/event-names.ts';
import { ARTIFACTS, type Options, SHARD } from '../config/options.ts';
import type { Artifacts } from '../model/artifacts.ts';
import { groupBy } from '../model/collections.ts';
import { GuiripError } from '../model/errors.ts';
import type { Finding, Result, Verdict } from '../model/finding.ts';
import { costOf, shareOf, WHOLE } from '../model/shard.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { updateArtifacts } from './run/artifacts.ts';
import { stepsCutFrom, withoutExcluded } from './run/exclusion.ts';
import { Job } from './run/job.ts';
import { digestOfTests, leftToExamine, passedOf } from './run/passed-tests.ts';
import { intentOfRecording, type RunOutcome, resultOf, resultSoFar } from './run/result.ts';
import { type ShardFinding, writePart } from './run/shard-results.ts';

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
  const subjects = { runner: workers, candidate: build, golden };

  const all = options.finding
    ? [await testOf(options.finding, recording, job, golden)]
    : withoutExcluded(recording, job.config);
  const shard = options[SHARD] ?? WHOLE;
  const costs = all.map(costOf);
  const own = new Set(shareOf(costs, shard));
  const positions = new Map(all.flatMap((test, position) => (own.has(position) ? [[test, position] as const] : [])));
  const tests = [...positions.keys()];
  const version = await job.versionOf(build, { impatient: true, replies: all[0]?.replies });
  const digest = digestOfTests(all);
  await job.resume('replay', [golden?.target, digest]);

  const triage = job.triageOf(subjects);
  const intent = intentOfRecording(tests, options.finding ? [] : stepsCutFrom(recording, all));
  const verdict = (): Verdict => (options.finding ? verdictOn(options.finding, triage) : triage.verdict());
  const outcome = (): RunOutcome => ({
    verdict: verdict(),
    tests: triage.judged,
    intent,
    complete: triage.examined.size === tests.length,
  });
  const underTest = { build, version: version.here };
  const left = await leftToExamine(job, triage, tests, underTest);
  for (const batch of groupBy(left, (test) =>
    Math.floor((positions.get(test) ?? 0) / (ROUND * shard.count)),
  ).values()) {
    if (budget.spent) break;
    await triage.examine(batch, positions);
    await job.checkpoints?.save(() => ({
      passed: passedOf(job, triage, tests, underTest),
      result: resultSoFar(job.effort, outcome()),
    }));
    job.report('replay', triage.examined.size, tests.length - triage.examined.size, verdict().findings);
    await updateArtifacts(options[ARTIFACTS], triage, subjects, noise);
  }
  await updateArtifacts(options[ARTIFACTS], triage, subjects, noise);
  await workers.servers.leaveClean();
  const isIdleShard = tests.length === 0 && all.length > 0;
  const result = (isIdleShard ? resultSoFar : resultOf)(job.effort, outcome());

  const { [ARTIFACTS]: artifacts, [SHARD]: sharding } = options;
  if (artifacts) artifacts.judged = triage.judged;
  if (artifacts && sharding)
    await writePart(sharding.folder, {
      command: 'replay',
      shard,
      fingerprint: job.fingerprint(digest, version.anywhere),
      builds: { candidate: build.target, golden: golden?.target },
      judged: Array.from(triage.examined, ([test, { steps }]) => [positions.get(test) ?? 0, steps.length]),
      causes: handedOn(triage, artifacts),
      start: artifacts.start,
      result,
    });
  return result;
}

function handedOn(triage: Triage, artifacts: Artifacts): ShardFinding[] {
  return triage.cases().flatMap(({ finding, symptom }) => {
    const { steps, differences, survivable, turn, isUnrepeated, alsoSeen } = symptom;
    const { shots, specPlan, trace } = artifacts.evidence.get(finding.id) ?? {};
    if (!shots || !specPlan) return [];
    const evidence = { shots, specPlan, trace: trace && Buffer.from(trace).toString('base64') };
    return { steps, differences, survivable, turn, isUnrepeated, alsoSeen, evidence };
  });
}

/** Other findings may lie on the way to this one. They count only where they may hide it. */
function verdictOn({ steps, differences }: Finding, triage: Triage): Verdict {
  const isCutShort = triage.judged.some((test) => test.steps.length < steps.length);
  const spots = new Set(differences.map(familySpotOf));
  const own = triage
    .cases()
    .filter(({ reach }) => isCutShort || reach.knocksOn || reach.spots.some((spot) => spots.has(spot)));
  return { ...triage.verdict(), findings: own.map(({ finding }) => finding), traceability: undefined };
}

/** A finding's own steps, with the golden build's states for them. */
async function testOf(
  { id, steps }: Finding,
  { tests }: Recording,
  job: Job,
  golden: Build | undefined,
): Promise<RecordedTest> {
  const row = steps.map(({ event }) => event);
  const excluded = row.find(matcherOf(job.config, 'exclude'));
  if (excluded !== undefined)
    throw new GuiripError(
      'bad-option',
      `Finding ${id} takes the step '${excluded}', which the config excludes. Remove that from "exclude" to replay it.`,
    );
  if (golden) return { row, ran: row, ...(await job.workers.run(golden, {}, (session) => play(session, steps))) };
  const recorded = tests.find((test) => beginsWith(test, steps));
  if (!recorded)
    throw new GuiripError(
      'bad-option',
      `The recording has no test with the steps of finding ${id}. Add --golden <target>.`,
    );
  return { row, ran: row, ...prefixOf(recorded, steps.length), steps };
}
