import { uniq, uniqBy } from 'es-toolkit/array';
import { keyOfMask } from '../../../oracles/index.ts';
import { resolved } from '../../../replayer/plan/suite-plan.ts';
import { cutShort } from '../../../replayer/record/prefix.ts';
import { spotOf } from '../../../replayer/triage/causes.ts';
import { Causes } from '../../../replayer/triage/folding.ts';
import { forbiddenPairs, guided } from '../../../ripper/graph/guidance.ts';
import type { Config } from '../../config/schema.ts';
import { Feasibility } from '../../criteria/index.ts';
import { traceability } from '../../criteria/inputs/index.ts';
import { countsOf, scoresOf } from '../../faults/index.ts';
import type { Finding, Result, Verdict } from '../../model/finding.ts';
import type { Traceability } from '../../model/form-spec.ts';
import type { Model, SkippedEvent } from '../../model/gui.ts';
import { reachingEventsOf } from '../../model/interactions.ts';
import type { Mutation } from '../../model/mutation.ts';
import { isDealtTo } from '../../model/shard.ts';
import type { Recording, Suite } from '../../model/suite.ts';
import { readRecording } from '../../store/index.ts';
import { recordingBeside } from '../../store/paths.ts';
import type { FinishedRun } from './events.ts';
import { type Effort, intentOfRecording, intentOfSuite, resultSoFar } from './result.ts';
import type { ShardFinding, Shards } from './shard-results.ts';

/** The findings of one run over the whole recording: the shards' causes are folded in the order that it meets them. */
export function mergeReplays(
  shards: Shards<'replay'>,
  recording: Recording,
  skipped: SkippedEvent[],
  model: Model | undefined,
): Pick<FinishedRun, 'result' | 'judged' | 'evidence'> {
  const { tests } = recording;
  const causes = new Causes<ShardFinding>();
  for (const cause of shards.flatMap((one) => one.causes).sort((a, b) => a.turn - b.turn)) causes.settle(cause);
  const results = shards.map(({ result }) => result);
  const cases = causes.cases();
  const judged = shards
    .flatMap((one) => one.judged)
    .sort(([a], [b]) => a - b)
    .flatMap(([position, taken]) => tests.slice(position, position + 1).map((test) => cutShort(test, taken)));
  const verdict = { ...verdictOf(results), findings: cases.map(({ finding }) => finding) };
  const outcome = {
    verdict,
    tests: judged,
    intent: intentOfRecording(recording, skipped, model),
    complete: judged.length === tests.length,
  };
  const evidence = cases.map(({ finding, symptom: { evidence: shown }, reach }) => {
    const trace = shown.trace === undefined ? undefined : Buffer.from(shown.trace, 'base64');
    return [finding.id, { ...shown, trace, reach }] as const;
  });
  return {
    result: resultSoFar(effortOf(results), outcome),
    judged,
    evidence: { byFinding: new Map(evidence), start: shards[0].start },
  };
}

export async function mergeRecordings(
  shards: Shards<'record'>,
  stored: { model: Model; suite: Suite },
  config: Config,
): Promise<{ result: Result; model: Model; recording: Recording }> {
  const model = guided(stored.model, config);
  const recordings = await Promise.all(shards.map(({ path }) => readRecording(recordingBeside(path))));
  const tests = recordings
    .flatMap((one, position) => one.tests.map((test, index) => ({ test, turn: shards[position]?.turns[index] ?? 0 })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ test }) => test);
  const results = shards.map(({ result }) => result);
  const reaching = reachingEventsOf(model);
  const intent = intentOfSuite(
    model,
    resolved(stored.suite, model, config),
    tests,
    new Feasibility(tests, forbiddenPairs(model), reaching),
  );
  const outcome = { verdict: verdictOf(results), tests, intent, complete: results.every(({ complete }) => complete) };
  return {
    result: resultSoFar(effortOf(results), outcome),
    model,
    recording: {
      settings: recordings[0]?.settings,
      seed: recordings[0]?.seed ?? config.seed,
      background: uniq(recordings.flatMap(({ background }) => background)).sort(),
      reaching: [...reaching],
      masks: uniqBy(
        recordings.flatMap(({ masks }) => masks),
        keyOfMask,
      ),
      tests,
    },
  };
}

export function mergeMutations(shards: Shards<'mutate'>): Mutation {
  const [{ mutation, tests }] = shards;
  const all = shards.map((one) => one.mutation);
  // Shards may disagree on what their tests cover, so only a mutant's own has a say.
  const judged = shards.flatMap((one) => one.mutation.mutants.filter(({ number }) => isDealtTo(one.shard, number)));
  const verdicts = new Map(judged.map((mutant) => [mutant.id, mutant]));
  const mutants = mutation.mutants.map((mutant) => verdicts.get(mutant.id) ?? mutant);
  const counts = countsOf(mutants);
  return {
    ...mutation,
    mutants,
    counts,
    score: scoresOf(counts),
    seeded: mutation.seeded.map(
      (one, index) => all.map(({ seeded }) => seeded[index]).find((own) => own?.killedBy) ?? one,
    ),
    tests: tests.map((test) => ({ ...test, hits: new Set(test.hits) })),
    stats: { ...effortOf(all), tests: tests.length },
  };
}

/** Shards run side by side, so the slowest says how long they took. */
function effortOf(runs: readonly Pick<Result, 'stats'>[]): Effort {
  return {
    events: runs.reduce((sum, { stats }) => sum + stats.events, 0),
    seconds: Math.max(...runs.map(({ stats }) => stats.seconds)),
  };
}

function verdictOf(results: readonly Verdict[]): Verdict {
  const shortest = (key: 'flaky' | 'unconfirmed' | 'alreadyThere'): Finding[] =>
    uniqBy(
      results.flatMap((result) => result[key]).sort((a, b) => a.steps.length - b.steps.length),
      ({ differences }) => differences.slice(0, 1).map(spotOf).join(),
    );
  const approved = uniqBy(
    results.flatMap((result) => result.approved ?? []),
    ({ id }) => id,
  );
  return {
    findings: [],
    ...(approved.length > 0 && { approved }),
    flaky: shortest('flaky'),
    unconfirmed: shortest('unconfirmed'),
    alreadyThere: shortest('alreadyThere'),
    masks: uniqBy(
      results.flatMap(({ masks }) => masks),
      keyOfMask,
    ),
    traceability: matrixOf(results.flatMap((result) => result.traceability ?? [])),
  };
}

function matrixOf(all: readonly Traceability[]): Traceability | undefined {
  const [first] = all;
  if (!first) return undefined;
  const tests = first.tests.map((test, index) => {
    const runs = all.flatMap((one) => one.tests[index] ?? []);
    return runs.find(({ result }) => result === 'failed') ?? runs.find(({ result }) => result === 'passed') ?? test;
  });
  const idsOf = (index: number): string[] =>
    first.requirements.filter((one) => one.tests.includes(index + 1)).map(({ requirement }) => requirement);
  const requirements = traceability(
    Object.fromEntries(first.requirements.map(({ requirement, text }) => [requirement, text])),
    tests.map((_, index) => ({ requirements: idsOf(index) })),
    tests.map(({ result }) => (result === 'not-run' ? undefined : result === 'passed')),
  );
  return { requirements, tests };
}
