import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GuiripError } from '../model/errors.ts';
import type { Result } from '../model/finding.ts';
import { resultJson } from '../report/ci/json.ts';
import type { TestedRun } from '../report/headline.ts';
import { formatRecorded, formatResult } from '../report/terminal/result.ts';
import type { Look } from '../report/terminal/style.ts';
import { findingPathsIn, pathsIn } from '../store/paths.ts';
import { type Builds, commandsFor } from './command-lines.ts';
import type { Flags } from './flags.ts';
import { shortfallOf } from './min-coverage.ts';
import { print, setExitCode } from './print.ts';

type PrintedRun = Result & TestedRun;

/** Where one earlier finding was `replayed`, the spec is the one that it has already. A flaky one has none. */
export function printVerdict(result: Result, builds: Builds, flags: Flags, replayed?: string): void {
  const { report } = pathsIn(flags.out);
  const pathOf = (id: string): string => join(flags.out, findingPathsIn(replayed ?? id).spec);
  const specOf = replayed && !existsSync(pathOf(replayed)) ? undefined : pathOf;
  const replayCommand = (id: string): string => commandsFor(id, builds, flags).replay;
  const json = { ...resultJson(result, specOf), report };
  printRun({ ...result, onlyFinding: replayed }, flags, json, (run, look) =>
    formatResult(run, { ...look, replayCommand, specOf, report, isAlone: builds.alone }),
  );
  setExitCode(result.findings);
}

export function printRecorded(result: Result, recording: string, flags: Flags): void {
  const json = { ...resultJson(result), recording, report: flags.shard ? undefined : pathsIn(flags.out).report };
  printRun({ ...result, isRecording: true }, flags, json, (run, look) => formatRecorded(run, recording, look));
}

/** Too little coverage is an error, unless there are findings, which may be what stopped the tests. JSON is one object. */
function printRun(result: PrintedRun, flags: Flags, json: object, text: (run: PrintedRun, look: Look) => string): void {
  const shortfall = shortfallOf(result, flags.minCoverage);
  const isError = shortfall !== undefined && result.findings.length === 0;
  if (!isError || !flags.json) print(flags, json, (look) => text({ ...result, shortfall }, look));
  if (isError) throw new GuiripError('not-enough-tested', shortfall);
}
