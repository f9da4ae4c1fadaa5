import { describeDifference } from '../../oracles/causes/describe.ts';
import { collapse } from '../../ripper/graph/collapse.ts';
import { combinableEvents } from '../../ripper/graph/groups.ts';
import { type AdequacyOptions, adequacy } from '../api/adequacy.ts';
import { configOf, optionsAsStored } from '../api/run/settings.ts';
import type { Options, SuiteOptions } from '../config/options.ts';
import type { AdequacyReport } from '../model/adequacy.ts';
import type { Artifacts } from '../model/artifacts.ts';
import { unique } from '../model/collections.ts';
import { GuiripError } from '../model/errors.ts';
import type { Finding, Result } from '../model/finding.ts';
import type { Model } from '../model/gui.ts';
import type { Recording } from '../model/suite.ts';
import { DEFAULT_STRENGTH } from '../model/suite.ts';
import { junitOf } from '../report/ci/junit.ts';
import { markdownOf } from '../report/ci/markdown.ts';
import { foldedLines } from '../report/folded.ts';
import { htmlReport } from '../report/html/page.ts';
import type { ShownFinding, Subject } from '../report/subject.ts';
import { shownTarget } from '../safety/secrets.ts';
import { writeAtomically } from '../store/disk.ts';
import { pathsIn } from '../store/paths.ts';
import { type LastRun, writeResult } from '../store/result.ts';
import { type Builds, commandsFor } from './command-lines.ts';
import { writeFindingFiles } from './finding-files.ts';
import type { Flags } from './flags.ts';
import { shortfallOf } from './min-coverage.ts';

export interface Finished {
  result: Result;
  artifacts: Artifacts;
  builds: Builds;
  /** The build that the recording is of, where that is known. */
  recorded: string | undefined;
  recording: Recording;
  model: Model | undefined;
  /** It recorded one build, and compared nothing. */
  isRecording?: boolean;
}

/** Writes what a run leaves for people and for CI: its result, the findings' files and the reports. */
export async function publishRun(finished: Finished, flags: Flags, options: Options & SuiteOptions): Promise<void> {
  const { result, artifacts, builds, recorded, recording, model } = finished;
  const { findings, ...run } = result;
  const [golden, candidate] = [builds.golden && shownTarget(builds.golden), shownTarget(builds.candidate)];
  const lastRun: LastRun = {
    builds: { recorded: recorded && shownTarget(recorded), candidate },
    reach: Object.fromEntries([...artifacts.evidence].map(([id, { reach }]) => [id, reach])),
  };
  await writeResult(pathsIn(flags.out).result, result, lastRun);
  const shown = await show(flags.out, findings, artifacts, optionsAsStored(options, recording));

  const ran = artifacts.judged.map((test) => test.ran);
  await publishReports(flags.out, {
    builds: { golden, candidate },
    findings: shown.map((finding) => ({ ...finding, commands: commandsFor(finding.id, builds, flags) })),
    run: {
      ...run,
      adequacy: measurable({ ...recording, tests: [...artifacts.judged] }, { ...options, model }),
      isRecording: finished.isRecording,
      shortfall: shortfallOf(result, flags.minCoverage),
      pairs: { events: model ? combinableEvents(model).map(({ id }) => id) : unique(ran.flat()), ran },
    },
    gui: model && { model, graph: collapse(model) },
  });
}

/** A run that has been made must get its report, so it is measured at the highest strength that can be. */
function measurable(recording: Recording, options: AdequacyOptions): AdequacyReport {
  const strength = Math.min(options.strength ?? DEFAULT_STRENGTH, options.length ?? Number.POSITIVE_INFINITY);
  try {
    return adequacy(recording, { ...options, strength });
  } catch (error) {
    if (!(error instanceof GuiripError && error.code === 'too-large' && strength > 1)) throw error;
    return measurable(recording, { ...options, strength: strength - 1 });
  }
}

export async function publishDiff(
  out: string,
  compared: Pick<Subject, 'builds' | 'overlap'>,
  findings: Finding[],
  artifacts: Artifacts,
  options: Options,
): Promise<void> {
  await publishReports(out, { ...compared, findings: await show(out, findings, artifacts, options) });
}

/** A run that tested too little to have a result must not leave an earlier run's pass on show. */
export function publishUntested(out: string, error: string): Promise<void> {
  return publishReports(out, { findings: [], error });
}

async function show(out: string, findings: Finding[], artifacts: Artifacts, options: Options): Promise<ShownFinding[]> {
  const files = await writeFindingFiles(out, findings, artifacts, configOf(options));
  return findings.map((finding) => ({
    ...finding,
    sentences: finding.differences.map(describeDifference),
    foldedSentences: foldedLines(finding.folded, describeDifference),
    shots: artifacts.evidence.get(finding.id)?.shots ?? {},
    commands: {},
    ...files.get(finding.id),
  }));
}

async function publishReports(out: string, subject: Subject): Promise<void> {
  const paths = pathsIn(out);
  await writeAtomically(paths.report, await htmlReport(subject));
  await writeAtomically(paths.junit, junitOf(subject));
  await writeAtomically(paths.summary, markdownOf(subject));
}
