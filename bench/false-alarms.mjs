// Tests real apps against builds that behave the same, so any finding is a false alarm. Run it again, and it goes on.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { minBy } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';
import { check, readRecording, replay } from '../dist/src/index.js';
import { stepsIn } from '../dist/src/model/suite.js';
import { positive } from './command.mjs';
import { APPS } from './false-alarms/apps.mjs';
import { maskedValues } from './false-alarms/masked.mjs';
import { stepsOfOwnRuns } from './own-runs.mjs';
import { print } from './table.mjs';

const BUSY_SHARE = 1 / 3;

const options = new Command('npm run bench:false-alarms --')
  .addOption(new Option('--apps <names...>').choices(Object.keys(APPS)).default(Object.keys(APPS)))
  .option('--steps <number>', 'to compare, over all runs', positive, 200_000)
  .option('--minutes <number>', 'after which no further round begins', positive, Number.POSITIVE_INFINITY)
  .option('--budget <time>', "of each round's check", '60s')
  .option('--seed <number>', "of each app's first round", positive, 1)
  .option('--busy', 'other jobs keep the cores busy throughout, so no process need spin')
  .option('--out <folder>', 'keeps the counts, and the files of a round with an alarm', '.guirip/bench-false-alarms')
  .parse()
  .opts();

const ledger = join(options.out, 'runs.jsonl');
mkdirSync(options.out, { recursive: true });
const runs = existsSync(ledger) ? readFileSync(ledger, 'utf8').trim().split('\n').map(JSON.parse) : [];
const total = (some, key) => sumBy(some, (run) => run[key].length ?? run[key]);
const runsOf = (app) => runs.filter((run) => run.app === app);
const busyOf = (some) => some.filter(({ isBusy }) => isBusy);

function runOf(result, { tests, settings }) {
  const inWords = ({ steps, summary }) => `${steps.map(({ label }) => label).join(', ')}: ${summary}`;
  return {
    steps: result.stats.steps - (stepsIn(tests) - stepsOfOwnRuns(tests)),
    seconds: result.stats.seconds,
    findings: result.findings.map(inWords),
    flaky: result.flaky.map(inWords),
    ...maskedValues(tests, result.masks, settings.properties),
  };
}

/** A check with a new seed, and a replay of its recording on each candidate with no live golden build to ask. */
async function round(app, { golden, candidates, config }, seed, isBusy) {
  const folder = join(options.out, `${app}, seed ${seed}`);
  const [[first, firstUrl]] = Object.entries(candidates);
  const out = join(folder, 'check');
  rmSync(folder, { recursive: true, force: true });
  const { result } = await check(golden, firstUrl, { ...config, seed, budget: options.budget, out });
  const recording = await readRecording(join(out, 'recording.jsonl'));
  const done = [{ command: 'check', candidate: first, ...runOf(result, recording) }];
  for (const [candidate, url] of Object.entries(candidates)) {
    const replayed = await replay(url, recording, { ...config, out: join(folder, candidate) });
    done.push({ command: 'replay', candidate, ...runOf(replayed, recording) });
  }
  if (total(done, 'findings') + total(done, 'flaky') === 0) rmSync(folder, { recursive: true });
  return done.map((run) => ({ app, seed, isBusy, ...run }));
}

function keepCoresBusy() {
  // Each ends by itself if this process is killed.
  const spin = 'for (const parent = process.ppid; ; ) { for (let n = 0; n < 1e8; n++); process.kill(parent, 0) }';
  return Array.from({ length: availableParallelism() }, () => spawn(process.execPath, ['-e', spin]));
}

const started = {};
try {
  while (total(runs, 'steps') < options.steps && performance.now() < options.minutes * 60_000) {
    const app = minBy(options.apps, (one) => total(runsOf(one), 'seconds'));
    const own = runsOf(app);
    const isBusy = options.busy || total(busyOf(own), 'steps') < BUSY_SHARE * total(own, 'steps');
    started[app] ??= await APPS[app]();
    const spinners = isBusy && !options.busy ? keepCoresBusy() : [];
    const seed = own.length === 0 ? options.seed : own.at(-1).seed + 1;
    const done = await round(app, started[app], seed, isBusy).finally(() => {
      for (const spinner of spinners) spinner.kill();
    });
    runs.push(...done);
    appendFileSync(ledger, done.map((run) => `${JSON.stringify(run)}\n`).join(''));
    console.error(
      `${app}: ${total(done, 'steps')} steps, ${total(done, 'findings')} findings. ${total(runs, 'steps')} in all`,
    );
  }
} finally {
  for (const { stop } of Object.values(started)) await stop?.();
}

function rowOf(name, some) {
  const checks = some.filter(({ command }) => command === 'check');
  const counts = [some, checks, busyOf(some)].map((part) => total(part, 'steps').toLocaleString('en-US'));
  const masked = `${((100 * total(some, 'masked')) / (total(some, 'values') || 1)).toFixed(2)}%`;
  return [name, ...counts, total(some, 'findings'), total(some, 'flaky'), masked];
}

print(
  ['App', 'Steps compared', 'In a check', 'On busy cores', 'Findings', 'Flaky', 'Values masked'],
  [...options.apps.map((app) => rowOf(app, runsOf(app))), rowOf('All', runs)],
);
for (const { app, seed, command, candidate, ...run } of runs)
  for (const kind of ['findings', 'flaky'])
    for (const words of run[kind]) console.log(`${kind}: ${app}, seed ${seed}, ${command} of ${candidate}: ${words}`);
process.exitCode = total(runs, 'findings') > 0 ? 1 : 0;
