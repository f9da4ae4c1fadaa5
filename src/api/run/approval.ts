import { uniqBy } from 'es-toolkit/array';
import { describeDifference, drawAlike } from '../../../oracles/index.ts';
import { withEvents } from '../../../replayer/approve/added-events.ts';
import { hasChanged, type Ruling, shownBy } from '../../../replayer/approve/blame.ts';
import { recordNewcomers } from '../../../replayer/approve/newcomers.ts';
import { withStoredLayout } from '../../../replayer/approve/other-fonts.ts';
import { type Renaming, renamedModel } from '../../../replayer/approve/rename.ts';
import { distinct, type Revision, revise } from '../../../replayer/approve/revise.ts';
import { Noise } from '../../../replayer/record/noise.ts';
import { play } from '../../../replayer/record/play.ts';
import { prefixOf } from '../../../replayer/record/prefix.ts';
import { sampleNoise } from '../../../replayer/record/sample.ts';
import { familySpotOf, mayHide } from '../../../replayer/triage/causes.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { Options } from '../../config/options.ts';
import type { Config } from '../../config/schema.ts';
import { keyOfStep } from '../../model/action.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Finding, Folded } from '../../model/finding.ts';
import type { Model } from '../../model/gui.ts';
import type { RecordedTest, Recording, Trace } from '../../model/suite.ts';
import { foldedLines } from '../../report/folded.ts';
import { firstFew, indented, printable } from '../../report/words.ts';
import type { Call } from './call.ts';
import type { CandidateRun } from './events.ts';
import { resolvedExcludes, withoutExcluded } from './exclusion.ts';
import { Job } from './job.ts';
import { ripped } from './ripping.ts';

const MOST_LINES = 10;

export interface RevisedRecording extends Renaming {
  /** Those that were asked for, and showed. */
  approved: Finding[];
  recording: Recording;
  model: Model | undefined;
  /** The events that came in, and the tests that were recorded for them. */
  added: { events: string[]; tests: RecordedTest[] };
  /** Differences that no finding showed, and that stay. */
  strays: Folded[];
}

/** Takes the approved findings into the recording, by playing it on the candidate that they were found in. */
export async function reviseRecording(
  candidate: string,
  asked: readonly Ruling[],
  stored: { recording: Recording; model?: Model; candidateRun?: CandidateRun },
  options: Options,
  call: Call,
): Promise<RevisedRecording> {
  await using job = await Job.replaying(stored.recording, options, call);
  const { workers, noise, budget } = job;
  const build = await job.open(candidate);
  const playable = withoutExcluded(stored.recording, job.config);
  const known = await tracesOn(job, build, stored.candidateRun, playable);
  const first = await reviseAll(job, build, playable, asked, known);
  // A finding that the candidate shows only in part is not taken in halves.
  const unlisted = first.flatMap((revision) => revision.strays);
  const changed = asked.filter(({ finding, isApproved }) => isApproved && hasChanged(finding, unlisted));
  const rulings = asked.map((ruling) => (changed.includes(ruling) ? { ...ruling, isApproved: false } : ruling));
  const isTakenInPart = first.some(({ taken }) => changed.some((ruling) => taken.has(ruling)));
  const played = isTakenInPart ? await reviseAll(job, build, playable, rulings, known) : first;
  await learnNewNoise(job, build, played);
  const fonts = stored.recording.settings?.fonts ?? workers.shared.fonts;
  const toStore = fonts === workers.shared.fonts ? (test: RecordedTest): RecordedTest => test : withStoredLayout;
  // A test that is played only up to an excluded event keeps its further steps, unless they are now out of date.
  const revisions = played.map((revision, index) => {
    const old = stored.recording.tests[index] ?? revision.test;
    return { ...revision, test: revision.taken.size > 0 ? toStore(revision.test, old) : old };
  });
  const approved = rulings
    .filter((ruling) => revisions.some(({ taken }) => taken.has(ruling)))
    .map(({ finding }) => finding);
  const strays = distinct(revisions.flatMap((revision) => revision.strays));
  if (approved.length === 0) throw nothingToApprove(build, strays);

  // Tests that were cut short may have become the same.
  const kept = uniqBy(revisions, ({ test, barred }) => (barred ? JSON.stringify(test.steps) : test));
  const performed = new Set(kept.flatMap(({ test }) => test.steps.map(({ event }) => event)));
  // A label that changes as it is used may be renamed in one state and not in another.
  const renamed = new Map(revisions.flatMap((revision) => [...revision.renamed]).filter(([id]) => !performed.has(id)));
  const removed = new Set(
    revisions.flatMap(({ barred }) => barred ?? []).filter((id) => !performed.has(id) && !renamed.has(id)),
  );
  const refused = rulings.filter(({ isApproved }) => !isApproved);

  const refusedSteps = [
    ...refused.flatMap(({ finding }) => [finding, ...(finding.folded ?? [])].map(({ steps }) => steps)),
    // Nothing says which of a stray's steps it needs, so its last event is kept out of new tests.
    ...strays.map(({ steps }) => steps.slice(-1)),
  ];

  const model = stored.model && renamedModel(stored.model, { renamed, removed });
  const explorer =
    model && revisions.some(({ arrivals }) => arrivals.length > 0) && (await ripped(job, build, budget, model));
  const added = explorer
    ? await recordNewcomers(revisions, explorer, refusedSteps, noise, budget)
    : { events: [], tests: [] };
  await workers.servers.leaveClean();
  const tests = [...kept.map(({ test }) => test), ...added.tests.map((test) => toStore(test))];
  // What is not approved must not be masked either.
  const unsettled = [
    ...refused.flatMap(({ reach }) => reach.spots),
    ...strays.flatMap(({ differences }) => differences.map(familySpotOf)),
  ];
  const masks = noise.all.filter(
    (mask) => stored.recording.masks.includes(mask) || !unsettled.some((spot) => mayHide(mask, spot)),
  );
  const recording = { ...stored.recording, settings: revisedSettings(stored.recording, job.config), masks, tests };
  return {
    approved,
    recording,
    model: explorer ? withEvents(model, explorer.model(), added.events) : model,
    renamed,
    removed,
    added,
    strays,
  };
}

/** The new states lack the regions that are ignored now, and new tests may take what is no longer excluded. */
function revisedSettings({ settings }: Recording, config: Config): Recording['settings'] {
  if (!settings) return undefined;
  const exclude = resolvedExcludes(config).filter((name) => settings.exclude.includes(name));
  return { ...settings, ignoreRegions: config.compare.ignoreRegions, exclude };
}

function nothingToApprove({ target }: Build, strays: Folded[]): GuiripError {
  const lines = indented(firstFew(foldedLines(strays, describeDifference).map(printable), MOST_LINES));
  const message = `In the recorded tests, ${target} does not show that change as it was reported, so nothing was approved. Replay it again, and approve what that finds.`;
  return new GuiripError('bad-target', [message, ...(lines.length > 0 ? ['It now shows:', ...lines] : [])].join('\n'));
}

/** What the last run saw the candidate do, if that is still the same build. */
async function tracesOn(
  job: Job,
  build: Build,
  run: CandidateRun | undefined,
  [first]: RecordedTest[],
): Promise<Map<string, Trace>> {
  if (!run) return new Map();
  job.versions.filesOf(build);
  const { here } = await job.versions.of(build, { replies: first?.replies });
  return new Map(here === run.version ? run.traces.map((trace) => [keyOfTest(trace), trace]) : []);
}

function keyOfTest({ steps }: Trace): string {
  return steps.map(keyOfStep).join();
}

async function reviseAll(
  job: Job,
  build: Build,
  tests: RecordedTest[],
  rulings: readonly Ruling[],
  known: ReadonlyMap<string, Trace>,
): Promise<Revision[]> {
  const { workers, noise, budget } = job;
  let done = 0;
  const playOn = async (test: RecordedTest, replies: Trace['replies']): Promise<Trace> => {
    const trace = await workers.run(build, { replies, budget }, (session) => play(session, test.steps, test));
    if (trace) return trace;
    throw new GuiripError('not-enough-tested', 'The budget ran out, and nothing was approved. Give a larger --budget.');
  };
  const shown = shownBy(rulings);
  const reviseOn = async (
    test: RecordedTest,
    replies: Trace['replies'],
  ): Promise<Revision & Pick<Trace, 'replies'>> => {
    const actual = (replies === test.replies && known.get(keyOfTest(test))) || (await playOn(test, replies));
    const rules = drawAlike(test.observations, actual) ? noise : new Noise({ ...noise, masks: noise.all });
    const revision = revise(test, actual, shown, rules);
    if (revision.strays.length === 0) return { ...revision, replies: actual.replies };
    // A time or an id in an approved change is never again the one that the finding showed.
    const varying = new Noise(rules);
    varying.learnClock(actual);
    varying.learnAges(actual);
    varying.learn(actual, await playOn(test, replies));
    return { ...revise(test, actual, shown, rules, varying), replies: actual.replies };
  };
  const revisions = tests.map(async (test) => {
    const revision = await reviseOn(test, test.replies);
    job.report('approve', ++done, tests.length - done);
    if (!test.replies || !revision.arrivals.some(({ widget }) => widget.role === 'request')) return revision;
    // The recorded backend has no reply to a new request.
    const live = await reviseOn(test, undefined);
    return { ...live, test: { ...live.test, replies: live.replies } };
  });
  return Promise.all(revisions);
}

/** The candidate is golden now where it was approved, so it may teach what varies there. */
async function learnNewNoise({ workers, noise }: Job, build: Build, revisions: readonly Revision[]): Promise<void> {
  const seen = new Set<string>();
  const sample = revisions.flatMap(({ test, places }) => {
    const news = places.filter(({ place }) => !seen.has(place) && seen.add(place));
    return news.length > 0 ? prefixOf(test, Math.max(...news.map(({ taken }) => taken))) : [];
  });
  const firsts = await Promise.all(
    sample.map((test) => workers.run(build, { replies: test.replies }, (session) => play(session, test.steps, test))),
  );
  noise.forgetSample();
  await sampleNoise(firsts, workers, build, noise);
}
