// Runs one shell command, and ends all that it has started once its own input closes. That happens however guirip ends,
// even if it is killed.
import { spawn, spawnSync } from 'node:child_process';

const GRACE_MS = 3000;
const IS_WINDOWS = process.platform === 'win32';

let isStopping = false;
const [command = ''] = process.argv.slice(2);
const child = spawn(command, { shell: true, detached: !IS_WINDOWS });

function signalAll(signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  if (IS_WINDOWS) return void spawnSync('taskkill', ['/pid', String(child.pid), '/T', '/F']);
  try {
    process.kill(-child.pid, signal);
  } catch (error) {
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

function end(): void {
  signalAll('SIGKILL');
  process.stdout.write('', () => process.stderr.write('', () => process.exit(child.exitCode ?? 1)));
}

/** A server needs time to end what it has started outside its group, such as a container, though its shell ends at once. */
function stop(): void {
  if (isStopping) return;
  isStopping = true;
  signalAll('SIGTERM');
  setTimeout(end, GRACE_MS);
}

// The output closes when the last program that has it has ended. It is passed on, so that a daemon cannot hold guirip's open.
child.stdout.on('data', (text) => process.stdout.write(text));
child.stderr.on('data', (text) => process.stderr.write(text));
for (const stream of [process.stdout, process.stderr]) stream.on('error', stop);
child.on('exit', stop).on('close', end);
process.stdin.on('close', stop).resume();
process.on('SIGTERM', stop);
