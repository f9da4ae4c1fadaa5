// Runs one shell command, and ends all that it has started once its own input closes. That happens however guirip ends,
// even if it is killed.
import { spawn, spawnSync } from 'node:child_process';

const GRACE_MS = 3000;
const IS_WINDOWS = process.platform === 'win32';

const [command = ''] = process.argv.slice(2);
const child = spawn(command, { shell: true, detached: !IS_WINDOWS, stdio: ['pipe', 'inherit', 'inherit'] });

function signalAll(signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  if (IS_WINDOWS) return void spawnSync('taskkill', ['/pid', String(child.pid), '/T', '/F']);
  try {
    process.kill(-child.pid, signal);
  } catch (error) {
    if (!['ESRCH', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

function stop(): void {
  signalAll('SIGTERM');
  setTimeout(() => signalAll('SIGKILL'), GRACE_MS);
}

child.on('exit', (code) => {
  signalAll('SIGKILL');
  process.exit(code ?? 1);
});
process.stdin.on('close', stop).resume();
process.on('SIGTERM', stop);
