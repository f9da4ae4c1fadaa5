import type { Result } from '../model/finding.ts';
import { shownTarget } from '../model/secrets.ts';
import type { Look } from '../report/finding.ts';
import { resultJson } from '../report/json.ts';
import { formatResult } from '../report/result.ts';
import { DEFAULT_OUT, type Flags } from './flags.ts';
import { requireCoverage } from './min-coverage.ts';
import { print, setExitCode } from './print.ts';

export function printVerdict(result: Result, builds: { candidate: string; golden?: string }, flags: Flags): void {
  const carried = {
    golden: builds.golden,
    out: flags.out === DEFAULT_OUT ? undefined : flags.out,
    config: flags.config,
    writes: flags.writes,
    // The command may hold a password in any form.
    reset: flags.reset && '…',
    'storage-state': flags.storageState,
  };
  const words = Object.entries(carried).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value]));
  const replayCommand = (id: string): string =>
    ['guirip', 'replay', builds.candidate, ...words, '--finding', id].map(shownTarget).map(shellWord).join(' ');
  printRun(result, flags, resultJson(result), (look) => formatResult(result, { ...look, replayCommand }));
  setExitCode(result.findings);
}

/** Too little coverage is an error. A person still sees what was found, but JSON is one object. */
export function printRun(result: Result, flags: Flags, json: object, text: (look: Look) => string): void {
  if (flags.json) requireCoverage(result, flags.minCoverage);
  print(flags, json, text);
  requireCoverage(result, flags.minCoverage);
}

export function shellWord(word: string): string {
  return /^[\w./:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
