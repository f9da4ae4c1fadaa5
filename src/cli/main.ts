#!/usr/bin/env node
import { constants } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { reportFailure } from './failure.ts';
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
process.once('uncaughtException', (error) => {
  reportFailure(error, json);
  process.stdout.write('', () => process.exit());
});

// Exiting, unlike dying of the signal, closes the browsers and frees the --out folder.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  process.once(signal, () => process.exit(128 + constants.signals[signal]));

try {
  await createProgram().parseAsync();
} catch (error) {
  reportFailure(error, json);
}
