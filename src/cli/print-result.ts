import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Result } from '../index.ts';
import { type Builds, commandsFor, findingPathsIn, GuiripError, type Look, pathsIn, shortfallOf } from '../light.ts';
import { commandFlagsOf, type Flags } from './flags.ts';
import { resultJson } from './json.ts';
import { print, setExitCode } from './print.ts';

/**
 * Prints the result of `check` or `replay`, and sets the exit code. `onlyFinding` is the id that `replay --finding` got:
 * that run writes no spec, so it names the earlier run's, if there is one.
 */
export async function printResult(result: Result, builds: Builds, flags: Flags, onlyFinding?: string): Promise<void> {
  const { terminal } = await import('../index.ts');
  const { report } = pathsIn(flags.out);
  const pathOf = (id: string): string => join(flags.out, findingPathsIn(onlyFinding ?? id).spec);
  const specOf = onlyFinding && !existsSync(pathOf(onlyFinding)) ? undefined : pathOf;
  const replayCommand = (id: string): string =>
    commandsFor(id, builds, { out: flags.out, commandFlags: commandFlagsOf(flags) }).replay;
  const json = { ...resultJson(result, specOf), report };
  printRun(result, flags, json, (shortfall, look) =>
    terminal.formatResult(
      { ...result, onlyFinding, shortfall },
      { ...look, replayCommand, specOf, report, isAlone: builds.alone },
    ),
  );
  setExitCode(result.findings);
}

export async function printRecorded(result: Result, recording: string, flags: Flags): Promise<void> {
  const { terminal } = await import('../index.ts');
  const json = { ...resultJson(result), recording, report: flags.shard ? undefined : pathsIn(flags.out).report };
  printRun(result, flags, json, (shortfall, look) =>
    terminal.formatRecorded({ ...result, isRecording: true, shortfall }, recording, look),
  );
}

/** Coverage below the minimum is an error, unless there are findings, which may be what stopped the tests. */
function printRun(
  result: Result,
  flags: Flags,
  json: object,
  text: (shortfall: string | undefined, look: Look) => string,
): void {
  const shortfall = shortfallOf(result, flags);
  const isError = shortfall !== undefined && result.findings.length === 0;
  // The JSON is one object, so the error takes the result's place.
  if (!isError || !flags.json) print(flags, json, (look) => text(shortfall, look));
  if (isError) throw new GuiripError('not-enough-tested', shortfall);
}
