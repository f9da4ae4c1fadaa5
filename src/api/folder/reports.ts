import { uniq } from 'es-toolkit/array';
import { describeDifference } from '../../../oracles/causes/describe.ts';
import { collapse } from '../../../ripper/graph/collapse.ts';
import type { Options, ReportOptions, SuiteOptions } from '../../config/options.ts';
import type { AdequacyReport } from '../../model/adequacy.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Finding } from '../../model/finding.ts';
import { interactionsOf, reachingEventsIn } from '../../model/interactions.ts';
import type { Recording } from '../../model/suite.ts';
import { DEFAULT_STRENGTH } from '../../model/suite.ts';
import { junitOf } from '../../report/ci/junit.ts';
import { markdownOf } from '../../report/ci/markdown.ts';
import { commandsFor } from '../../report/command-lines.ts';
import { foldedLines } from '../../report/folded.ts';
import { htmlReport } from '../../report/html/page.ts';
import { shortfallOf } from '../../report/min-coverage.ts';
import type { ReportData, ShownFinding } from '../../report/report-data.ts';
import { shownTarget } from '../../safety/secrets.ts';
import { writeAtomically } from '../../store/disk.ts';
import { type LastRun, writeResult } from '../../store/result.ts';
import { type AdequacyOptions, adequacy } from '../adequacy.ts';
import { eventsToCombine } from '../run/coverage.ts';
import type { FinishedRun, RunEvidence } from '../run/events.ts';
import { configOf, optionsAsStored } from '../run/settings.ts';
import { keepCandidateRun } from './candidate-run.ts';
import { writeFindingFiles } from './finding-files.ts';
import type { OutFolder } from './out-folder.ts';

const NO_EVIDENCE: RunEvidence = { byFinding: new Map(), start: '' };

/** Writes what a run leaves for people and for CI: its result, the findings' files and the reports. */
export async function writeRunReports(
  out: OutFolder,
  finished: FinishedRun,
  options: Options & SuiteOptions & ReportOptions,
): Promise<void> {
  const { result, judged, evidence = NO_EVIDENCE, recorded, recording, model, candidateRun } = finished;
  const base = options.started?.base;
  const builds = base ? { golden: base.name, candidate: 'the working tree', base } : finished.builds;
  const { findings, ...run } = result;
  const [golden, candidate] = [builds.golden && shownTarget(builds.golden), shownTarget(builds.candidate)];
  const lastRun: LastRun = {
    builds: base ? {} : { recorded: recorded && shownTarget(recorded), candidate },
    candidateVersion: await keepCandidateRun(out, base || findings.length === 0 ? undefined : candidateRun, recording),
    reach: Object.fromEntries([...evidence.byFinding].map(([id, { reach }]) => [id, reach])),
  };
  await writeResult(out.paths.result, result, lastRun);
  const shown = await shownFindings(out, findings, evidence, optionsAsStored(options, recording));

  const reaching = reachingEventsIn(recording, model);
  const ran = judged.map((test) => interactionsOf(test, reaching));
  await writeReports(out, {
    builds: { golden, candidate },
    findings: shown.map((finding) => ({ ...finding, commands: commandsFor(finding.id, builds, options) })),
    run: {
      ...run,
      adequacy: measurable({ ...recording, tests: [...judged] }, { ...options, criterion: undefined, model }),
      isRecording: finished.isRecording,
      shortfall: shortfallOf(result, options),
      pairs: { events: eventsToCombine(judged, reaching, model), ran },
      testedEvents: uniq(judged.flatMap((test) => test.ran)),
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

export async function writeDiffReports(
  out: OutFolder,
  compared: Pick<ReportData, 'builds' | 'overlap'>,
  findings: Finding[],
  evidence: RunEvidence,
  options: Options,
): Promise<void> {
  await writeReports(out, { ...compared, findings: await shownFindings(out, findings, evidence, options) });
}

/** A run that tested too little to have a result must not leave an earlier run's pass on show. */
export function writeUntestedReports(out: OutFolder, error: string): Promise<void> {
  return writeReports(out, { findings: [], error });
}

async function shownFindings(
  out: OutFolder,
  findings: Finding[],
  evidence: RunEvidence,
  options: Options,
): Promise<ShownFinding[]> {
  const files = await writeFindingFiles(out.path, findings, evidence, configOf(options));
  return findings.map((finding) => ({
    ...finding,
    sentences: finding.differences.map(describeDifference),
    foldedSentences: foldedLines(finding.folded, describeDifference),
    shots: evidence.byFinding.get(finding.id)?.shots ?? {},
    commands: {},
    ...files.get(finding.id),
  }));
}

async function writeReports({ paths }: OutFolder, data: ReportData): Promise<void> {
  await writeAtomically(paths.report, await htmlReport(data));
  await writeAtomically(paths.junit, junitOf(data));
  await writeAtomically(paths.summary, markdownOf(data));
}
