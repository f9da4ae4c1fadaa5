// Seconds to the first finding on random mutants, with the search aimed at the change and without.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';

import { Comparison } from '../dist/src/api/run/comparison.js';
import { Job } from '../dist/src/api/run/job.js';
import { mutantRunnerFor } from '../dist/src/api/run/seeding.js';
import { check } from '../dist/src/index.js';
import { reachOf } from '../dist/src/instrument/hits.js';
import { parseScript } from '../dist/src/instrument/parse.js';
import { seededRandom, shuffled } from '../dist/src/model/random.js';
import { positive, scratchFolder } from './command.mjs';
import { serve, siteOf } from './subjects.mjs';
import { median, print } from './table.mjs';

const SCRIPTS = { TinyMCE: ['*.js'], JSONEditor: ['jsoneditor.js'] };

/** A mutant is tried on so many of the tests in which it changes a value, and for so many steps after it first does. */
const TRIED = { tests: 2, steps: 6 };

const options = new Command('npm run bench:aim --')
  .addOption(new Option('--apps <names...>').choices(Object.keys(SCRIPTS)).default(Object.keys(SCRIPTS)))
  .option('--mutants <number>', 'for each app', positive, 40)
  .option('--pool <seconds>', 'the budget of the unaimed run, whose tests must kill a mutant', positive, 180)
  .option('--seconds <number>', 'the budget of each aimed run', positive, 60)
  .option('--seed <number>', 'picks the mutants', positive, 1)
  .parse()
  .opts();

/** Checks two builds up to the first finding. Gives the tests with the seconds at which each was compared. */
async function timedCheck(urls, settings) {
  const [stop, start, compared] = [new AbortController(), performance.now(), []];
  const now = () => (performance.now() - start) / 1000;
  const times = { seen: Infinity, found: Infinity };
  const { compare } = Comparison.prototype;
  Comparison.prototype.compare = function (tests, traces) {
    const suspects = compare.call(this, tests, traces);
    for (const [index, test] of tests.entries()) if (traces[index]) compared.push({ test, seconds: now() });
    if (suspects.length > 0) times.seen = now();
    return suspects;
  };
  const onEvent = ({ type }) => {
    if (type !== 'finding' || stop.signal.aborted) return;
    times.found = now();
    stop.abort();
  };
  const run = await check(...urls, { ...settings, out: scratchFolder(), signal: stop.signal, onEvent }).catch(
    (error) => {
      if (!stop.signal.aborted && error.code !== 'not-enough-tested') throw error;
    },
  );
  Comparison.prototype.compare = compare;
  return { ...times, compared, recording: run?.recording };
}

function mutatedSite(site, { place: { file }, offset, original, replacement }) {
  const source = site.texts[file] ?? readFileSync(join(site.folder, file), 'utf8');
  const text = `${source.slice(0, offset)} ${replacement}${source.slice(offset + original.length)}`;
  const isPasted = source.startsWith(original, offset) && 'program' in parseScript(text);
  return isPasted ? { ...site, texts: { ...site.texts, [file]: text } } : undefined;
}

/** Random mutants that the load does not show and a test does, each with the time at which the unaimed run compared that test. */
async function killedMutants(app, site, url) {
  const { compared, recording } = await timedCheck([url, await serve(site)], {
    aim: false,
    budget: `${options.pool}s`,
  });
  const job = await Job.replaying(recording, {});
  const runner = mutantRunnerFor(job, await job.open(url), { scripts: SCRIPTS[app] });
  const infections = new Map();
  for (const [index, { hits }] of (await Promise.all(compared.map(({ test }) => runner.measure(test)))).entries())
    for (const [hit, taken] of hits)
      for (const id of reachOf([hit]).infected)
        infections.set(id, [...(infections.get(id) ?? []), { ...compared[index], taken }].slice(0, TRIED.tests));
  const drawn = shuffled(
    runner.codebase.mutants().filter(({ id }) => infections.has(id)),
    seededRandom(options.seed),
  );
  const killOf = async (mutant) => {
    const mutated = mutatedSite(site, mutant);
    const candidate = mutated && (await serve(mutated));
    const build = candidate && (await job.open(candidate));
    for (const { test, seconds, taken } of build ? infections.get(mutant.id) : []) {
      const end = taken + TRIED.steps;
      const kill = await runner.tryBuild(
        { ...test, steps: test.steps.slice(0, end), observations: test.observations.slice(0, end + 1) },
        build,
      );
      if (kill) return kill.taken > 0 ? { mutant, candidate, seconds } : [];
    }
    return [];
  };
  const killed = [];
  while (killed.length < options.mutants && drawn.length > 0)
    killed.push(...(await Promise.all(drawn.splice(0, job.workers.count).map(killOf))).flat());
  await job[Symbol.asyncDispose]();
  return killed.slice(0, options.mutants);
}

const shown = (seconds) => (Number.isFinite(seconds) ? seconds.toFixed(1) : 'missed');
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

for (const app of options.apps) {
  const site = siteOf(app);
  const url = await serve(site);
  const rows = [];
  for (const { mutant, candidate, seconds } of await killedMutants(app, site, url)) {
    const { seen, found } = await timedCheck([url, candidate], { budget: `${options.seconds}s` });
    rows.push({ unaimed: seconds, seen, found });
    const { file, start } = mutant.place;
    console.error(
      `${file}:${start.line} ${mutant.operator}: unaimed ${shown(seconds)}, aimed ${shown(seen)}, found ${shown(found)}`,
    );
  }
  const confirming = median(rows.filter(({ found }) => Number.isFinite(found)).map(({ seen, found }) => found - seen));
  const [unaimed, aimed] = [rows.map((row) => row.unaimed + confirming), rows.map(({ found }) => found)];
  const line = (name, times) => [
    name,
    ...[0.25, 0.5, 0.75, 0.9].map((share) => shown(quantile(times, share))),
    times.filter((time) => time <= options.seconds).length,
  ];
  print(
    [`${app}, ${rows.length} mutants`, '25%', 'Median', '75%', '90%', `Within ${options.seconds} s`],
    [line('Unaimed', unaimed), line('Aimed', aimed)],
  );
  console.log(
    `Aimed ÷ unaimed: ${(median(aimed) / median(unaimed)).toFixed(2)}. Confirming took ${shown(confirming)} s.\n`,
  );
}
