import type { Result } from '../model/finding.ts';
import { resultJson } from '../report/json.ts';
import { formatResult } from '../report/result.ts';
import { DEFAULT_OUT, type Flags } from './flags.ts';
import { print, setExitCode } from './print.ts';

export function printVerdict(result: Result, builds: { candidate: string; golden?: string }, flags: Flags): void {
  const carried = {
    golden: builds.golden,
    out: flags.out === DEFAULT_OUT ? undefined : flags.out,
    config: flags.config,
    writes: flags.writes,
  };
  const words = Object.entries(carried).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value]));
  const replayCommand = (id: string): string =>
    ['guirip', 'replay', builds.candidate, ...words, '--finding', id].map(shellWord).join(' ');
  print(flags, resultJson(result), (look) => formatResult(result, { ...look, replayCommand }));
  setExitCode(result.findings);
}

function shellWord(word: string): string {
  return /^[\w./:@%+=,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
