// The GitHub action's step: runs the project's own guirip, writes the job summary and annotates the changed lines.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { annotations } from './annotations.mjs';

const { INPUT_BUDGET, INPUT_BASE, INPUT_ARGS = '', GITHUB_BASE_REF, GITHUB_STEP_SUMMARY } = process.env;
const args = INPUT_ARGS.split(/\s+/).filter(Boolean);
const [RESULT, SUMMARY] = ['.guirip/result.json', '.guirip/summary.md'];

const git = (...words) => execFileSync('git', words, { encoding: 'utf8', maxBuffer: Infinity }).trim();

/** The checkout action fetches one commit, and a merge base needs the history of both branches. */
function fetchHistory() {
  if (git('rev-parse', '--is-shallow-repository') !== 'true') return;
  const branches = GITHUB_BASE_REF && !INPUT_BASE ? GITHUB_BASE_REF : '*';
  const refs = [`+refs/heads/${branches}:refs/remotes/origin/${branches}`, git('rev-parse', 'HEAD')];
  // If this fails, guirip says what is missing.
  spawnSync('git', ['fetch', '--quiet', '--no-tags', '--unshallow', 'origin', ...refs], { stdio: 'inherit' });
}

function installedCli() {
  const folders = createRequire(resolve('package.json')).resolve.paths('guirip');
  const cli = folders.map((folder) => join(folder, 'guirip/dist/src/cli/main.js')).find(existsSync);
  if (cli) return cli;
  console.log('::error::guirip is not installed. Add it to the project, and install that before this step.');
  process.exit(2);
}

if (args.some((word) => /^--out(=|$)/.test(word))) {
  console.log('::error::The action takes its reports from .guirip. Take --out out of "args".');
  process.exit(2);
}
const cli = installedCli();
fetchHistory();
for (const stale of [RESULT, SUMMARY]) rmSync(stale, { force: true });
const flags = [...(INPUT_BUDGET ? ['--budget', INPUT_BUDGET] : []), ...(INPUT_BASE ? ['--base', INPUT_BASE] : [])];

// What the app under test shows is printed too, and must not be read as a workflow command.
const pause = crypto.randomUUID();
console.log(`::stop-commands::${pause}`);
const { status } = spawnSync(process.execPath, [cli, 'check', ...flags, ...args], {
  // The runner reads the two streams in no fixed order, so only this one is sure to lie between the marks.
  stdio: ['inherit', process.stdout, process.stdout],
});
console.log(`::${pause}::`);

const summary = existsSync(SUMMARY) ? readFileSync(SUMMARY, 'utf8') : '## guirip: ❌ No verdict\n\nThe log says why.\n';
if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, summary);
if (existsSync(RESULT)) {
  const files = git('ls-files', '-z', '--full-name').split('\0');
  for (const line of annotations(JSON.parse(readFileSync(RESULT, 'utf8')), files)) console.log(line);
}
process.exitCode = status ?? 2;
