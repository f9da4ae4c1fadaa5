// `guirip/light`: what a front end needs beside the functions of `guirip`. It loads no parser and no browser code.
import type { ProgressDisplay } from './report/terminal/progress.ts';
import type { Output } from './report/terminal/style.ts';

export { lastReport } from './api/last-report.ts';
export { parseDuration } from './model/budget.ts';
export { GuiripError, unlessDamaged } from './model/errors.ts';
export { LIMITS } from './model/limits.ts';
export { INPUT_CRITERIA } from './model/partitions.ts';
export { CRITERIA } from './model/suite.ts';
export { counted } from './model/text.ts';
export { VERSION } from './model/version.ts';
export { type Builds, commandsFor } from './report/command-lines.ts';
export { shortfallOf } from './report/min-coverage.ts';
export { shellWord } from './report/shell.ts';
export { type Look, lookFor } from './report/terminal/style.ts';
export { printable } from './report/words.ts';
export { DEFAULT_APPROVALS, DEFAULT_OUT, findingPathsIn, pathsIn, shardPathsIn, subfolderIn } from './store/paths.ts';

/** Shows progress and notes on a stream: as one redrawn line on a terminal, and as a log elsewhere. */
export async function progressDisplay(stream: Output): Promise<ProgressDisplay> {
  return (await import('./report/terminal/progress.ts')).progressDisplay(stream);
}

/** Writes a config where there is none, with how to start the app if the project tells. Gives its path. */
export async function init(path?: string, onNote?: (message: string) => void): Promise<string> {
  return (await import('./api/init.ts')).init(path, onNote);
}
