import { existsSync } from 'node:fs';
import { play } from '../../replayer/record/play.ts';
import { beginsWith, prefixOf } from '../../replayer/record/prefix.ts';
import type { Build } from '../browser/targets/build.ts';
import { matcherOf } from '../config/event-names.ts';
import type { AimOptions, Options, ReportOptions, ShardOptions } from '../config/options.ts';
import { GuiripError } from '../model/errors.ts';
import type { Finding, Result } from '../model/finding.ts';
import type { Model } from '../model/gui.ts';
import { WHOLE } from '../model/shard.ts';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { readModel } from '../store/index.ts';
import { CodeSurvey } from './change/code-survey.ts';
import { storedCodeMap } from './folder/code-map.ts';
import { recordedBuild } from './folder/last-run.ts';
import { type Call, runCall } from './run/call.ts';
import { Comparison } from './run/comparison.ts';
import type { FinishedRun } from './run/events.ts';
import { stepsCutFrom, withoutExcluded } from './run/exclusion.ts';
import { fingerprintOf } from './run/fingerprint.ts';
import { Job } from './run/job.ts';
import { resultOf, resultSoFar } from './run/result.ts';
import { runRounds } from './run/round.ts';
import { digestOfSteps, digestOfTests, type ShardFinding, writeShard } from './run/shard-results.ts';
import { StoredTests } from './run/stored-tests.ts';
import { withUnreplayed } from './run/unreplayed.ts';

export interface ReplayOptions extends Options, ReportOptions, ShardOptions, AimOptions {
  /** A live golden build, which lets findings shrink past the recorded steps. */
  golden?: string;
  /** Replays this finding alone. Nothing is written, since the others must still be there to replay. */
  finding?: Finding;
}

/** Replays a recording on the candidate. */
export function replay(candidate: string, recording: Recording, given: ReplayOptions = {}): Promise<Result> {
  const options = given.finding ? { ...given, out: undefined } : given;
  return runCall('replay', options, async (call) => {
    const { out, events } = call;
    const { golden } = options;
    const recorded = golden ?? (out && (await recordedBuild(out.path)));
    const model = out && existsSync(out.paths.model) ? await readModel(out.paths.model) : undefined;
    const run = await replayOn(candidate, recording, model, options, call);
    const result = withUnreplayed(run.result, run.judged, model);
    await events.reach('finished', { ...run, result, builds: { candidate, golden }, recorded, recording, model });
    return result;
  });
}

async function replayOn(
  target: string,
  recording: Recording,
  model: Model | undefined,
  options: ReplayOptions,
  call: Call,
): Promise<Pick<FinishedRun, 'result' | 'judged' | 'evidence' | 'candidateRun'>> {
  await using job = await Job.replaying(recording, options, call);
  job.readSources(options);
  const { finding, shard } = options;
  const candidate = await job.open(target);
  // The finding of a check with one target is a crash or a broken expectation, and needs nothing to compare with.
  const isAlone = finding !== undefined && options.golden === target;
  const golden = options.golden === undefined ? undefined : isAlone ? candidate : await job.open(options.golden);
  const all = finding ? [await testOf(finding, recording, job, golden)] : withoutExcluded(recording, job.config);
  const cut = finding ? [] : stepsCutFrom(recording, all);
  const stored = new StoredTests({ ...recording, tests: all }, model, cut, shard ?? WHOLE, job.budget);
  const codeMap = await storedCodeMap(options.aim === false ? undefined : call.out, options);
  const survey = codeMap.events.length > 0 ? new CodeSurvey(job, candidate) : undefined;
  const version = await job.versions.of(candidate, { replies: all[0]?.replies });
  const [allSteps, ownTests] = [digestOfSteps(all), digestOfTests(stored.tests)];
  await job.resume('replay', [golden?.target, allSteps, ownTests]);

  const subjects = { runner: job.workers, candidate, golden };
  const comparison = new Comparison(job, subjects, options, { positions: stored.positions });
  stored.left = await comparison.resume(stored.tests, version.here);
  stored.first = (await survey?.touching(stored.left, codeMap)) ?? [];
  await runRounds(job, 'replay', stored, comparison);
  await comparison.collectEvidence();
  await job.workers.servers.leaveClean();

  const { judged, evidence, triager } = comparison;
  const isIdleShard = stored.tests.length === 0 && all.length > 0;
  const result = (isIdleShard ? resultSoFar : resultOf)(job.effort, stored.outcome(comparison.verdict(), judged));
  const reason = 'this build does not make the request; record it with no stored suite to test those that it makes';
  result.skipped.push(...Array.from(triager.inapplicable, (event) => ({ event, reason })));
  if (shard && call.out)
    await writeShard(call.out.path, {
      command: 'replay',
      shard,
      fingerprint: fingerprintOf(job, allSteps, version.anywhere),
      ownTests,
      builds: { candidate: candidate.target, golden: golden?.target },
      judged: Array.from(triager.examined, ([test, { steps }]) => [stored.positions.get(test) ?? 0, steps.length]),
      causes: shardFindingsOf(comparison),
      start: evidence.start,
      result,
    });
  return { result, judged, evidence, candidateRun: comparison.candidateRun };
}

function shardFindingsOf({ triager, evidence: { byFinding } }: Comparison): ShardFinding[] {
  return triager.cases().flatMap(({ finding, symptom }) => {
    const { steps, differences, survivable, turn, alsoSeen } = symptom;
    const { shots, specPlan, trace } = byFinding.get(finding.id) ?? {};
    if (!shots || !specPlan) return [];
    const evidence = { shots, specPlan, trace: trace && Buffer.from(trace).toString('base64') };
    return { steps, differences, survivable, turn, alsoSeen, evidence };
  });
}

/** A finding's own steps, with the golden build's states for them. */
async function testOf(
  { id, steps }: Finding,
  { tests }: Recording,
  job: Job,
  golden: Build | undefined,
): Promise<RecordedTest> {
  const row = steps.map(({ event }) => event);
  const excluded = steps.map(({ event, base }) => base?.event ?? event).find(matcherOf(job.config, 'exclude'));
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
