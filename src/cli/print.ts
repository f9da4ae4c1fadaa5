import type { Finding, RunEvent } from '../index.ts';
import { type Look, lookFor } from '../light.ts';
import type { Flags } from './flags.ts';

export function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function print({ json }: Pick<Flags, 'json'>, value: object, text: (look: Look) => string): void {
  if (json) printJson(value);
  else process.stdout.write(`${text(lookFor(process.stdout))}\n`);
}

/** For a job with no progress to show. On stderr, so that they also show beside JSON. */
export function printNotes(event: RunEvent): void {
  if (event.type === 'note') process.stderr.write(`${event.message}\n`);
}

/** Only sets the code: `process.exit` would cut off output that a pipe has not taken yet. */
export function setExitCode(findings: readonly Finding[]): void {
  process.exitCode = findings.length > 0 ? 1 : 0;
}
