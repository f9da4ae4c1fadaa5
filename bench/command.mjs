import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError } from 'commander';

const MAIN = fileURLToPath(new URL('../dist/src/cli/main.js', import.meta.url));

export function startCommand(...words) {
  return spawn(process.execPath, [MAIN, ...words], { stdio: ['ignore', 'ignore', 'pipe'] });
}

const SCRATCH = mkdtempSync(join(tmpdir(), 'guirip-bench-'));
process.once('exit', () => rmSync(SCRATCH, { recursive: true }));

/** A folder that goes with this process. */
export function scratchFolder() {
  return mkdtempSync(join(SCRATCH, 'run-'));
}

export function positive(word) {
  if (!/^[1-9]\d*$/.test(word)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(word);
}
