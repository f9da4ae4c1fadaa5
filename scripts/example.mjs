// Checks the bundled editor against a build of it with three faults. It succeeds if guirip finds those and no more.
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

/** The menu items that examples/editor/faults.js breaks. A finding's last step clicks one of them. */
const FAULTS = ['Paste', 'Undo', 'Bold'];
const EXIT_WITH_FINDINGS = 1;

// Each fault needs two events in a row. A suite of all pairs ends by itself, so a slow machine finds the same.
const builds = ['examples/editor/golden.html', 'examples/editor/faulty.html'];
const args = ['check', ...builds, '--criterion', 't-cover', '--budget', '15m', ...process.argv.slice(2)];
const { out } = parseArgs({ options: { out: { type: 'string', default: '.guirip' } }, strict: false }).values;

function fail(message) {
  console.error(`example: ${message}`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const resultPath = join(out, 'result.json');
const writtenAt = () => statSync(resultPath, { throwIfNoEntry: false })?.mtimeMs;
const before = writtenAt();

console.error(`$ guirip ${args.join(' ')}`);
const { status, signal } = spawnSync(process.execPath, ['dist/src/cli/main.js', ...args], { stdio: 'inherit' });
if (status !== EXIT_WITH_FINDINGS) fail(`guirip ended with ${status ?? signal}, and not with findings.`);
// Node also exits with 1 when it cannot run the program.
if (writtenAt() === before) fail('guirip wrote no result.');

const { findings } = JSON.parse(readFileSync(resultPath, 'utf8'));
const missed = FAULTS.filter((item) => !findings.some(({ steps }) => steps.at(-1)?.label.includes(`"${item}"`)));
if (missed.length > 0) fail(`guirip missed the fault in ${missed.join(' and in ')}.`);
if (findings.length > FAULTS.length) fail(`guirip reported ${findings.length} findings for ${FAULTS.length} faults.`);
console.error(`example: guirip found all ${FAULTS.length} faults. See them with "npx guirip report".`);
