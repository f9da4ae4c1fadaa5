import { describeDifference } from '../../oracles/causes/describe.ts';
import type { Finding } from '../model/finding.ts';
import type { Look } from '../report/terminal/style.ts';
import { styleFor } from '../report/terminal/style.ts';
import type { Flags } from './flags.ts';

export function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function print({ json }: Pick<Flags, 'json'>, value: object, text: (look: Look) => string): void {
  if (json) printJson(value);
  else process.stdout.write(`${text({ style: styleFor(process.stdout), describe: describeDifference })}\n`);
}

/** On stderr, so that it also shows beside JSON. */
export function printNote(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Only sets the code: `process.exit` would cut off output that a pipe has not taken yet. */
export function setExitCode(findings: readonly Finding[]): void {
  process.exitCode = findings.length > 0 ? 1 : 0;
}
