// Checks the bundled editor against a build of it with three faults. Finding them is the success.
import { spawnSync } from 'node:child_process';

const FINDINGS = 1;
const args = ['check', 'examples/editor/golden.html', 'examples/editor/faulty.html', '--budget', '45s'];

console.error(`$ guirip ${args.join(' ')}`);
const { status } = spawnSync(process.execPath, ['dist/src/cli/main.js', ...args, ...process.argv.slice(2)], {
  cwd: new URL('..', import.meta.url),
  stdio: 'inherit',
});
if (status === 0) console.error('The example has three faults, and none was found.');
process.exitCode = status === FINDINGS ? 0 : 1;
