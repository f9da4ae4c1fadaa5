#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { reportFailure } from './failure.ts';
import { handleSignals, Interrupted } from './interrupt.ts';
import { createProgram } from './program.ts';

// Left to itself, V8 lets the heap grow to four times what is alive, and the browsers need that memory more.
setFlagsFromString('--heap-growing-percent=30');

// Read here, since an error in the arguments must honour it too.
const json = process.argv.includes('--json');

// A reader that has seen enough, such as `head`, changes nothing about the verdict.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// Node's own exit code for this is 1, which here means findings.
process.once('uncaughtException', exitWith);
handleSignals();

try {
  await createProgram().parseAsync();
} catch (error) {
  // An aborted job does not wait for its tests, whose timers would keep the process alive.
  if (error instanceof Interrupted) exitWith(error);
  else reportFailure(error, json);
}

function exitWith(error: unknown): void {
  if (error instanceof Interrupted) process.exitCode = error.exitCode;
  else reportFailure(error, json);
  process.stdout.write('', () => process.exit());
}
