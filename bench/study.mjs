// The study on apps with hundreds of events, as a table for the manual. The same command goes on where it was stopped.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { study } from '../dist/src/index.js';
import { poolInWords } from '../dist/src/report/study-words.js';
import { progressLine } from '../dist/src/report/terminal/progress-line.js';
import { figureInWords } from '../dist/src/study/index.js';
import { adminSite } from './admin.mjs';
import { positive } from './command.mjs';
import { serve, siteOf } from './subjects.mjs';
import { print } from './table.mjs';

const APPS = {
  JSONEditor: { site: () => siteOf('JSONEditor'), scripts: ['jsoneditor.js'] },
  // The source map keeps the mutants out of React, MUI and react-admin.
  admin: { site: () => adminSite({ sourcemap: true }) },
};

const PROGRESS_EVERY_MS = 30_000;

const options = new Command('npm run bench:study --')
  .addOption(new Option('--apps <names...>').choices(Object.keys(APPS)).default(Object.keys(APPS)))
  .option('--minutes <number>', 'the budget for each app', positive, 40)
  .option('--workers <number>', 'browsers at once', positive, 2)
  .option('--seed <number>', 'picks the tests and the mutants', positive, 1)
  .option('--port <number>', 'for the first app; a study goes on only at the same address', positive, 24_810)
  .option('--out <folder>', 'keeps reports, results and progress', join('.guirip', 'bench-study'))
  .parse()
  .opts();

function progressOf(app) {
  let last = {};
  return (progress) => {
    if (progress.stage === last.stage && performance.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at: performance.now() };
    console.error(`${app}: ${progressLine(progress, 0)}`);
  };
}

async function studied(app) {
  const { minutes, workers, seed, port } = options;
  const out = join(options.out, `${app}-${minutes}m-seed-${seed}`);
  const file = join(out, 'results.json');
  if (!existsSync(file)) {
    mkdirSync(out, { recursive: true });
    const { site, scripts } = APPS[app];
    const url = await serve(await site(), port + Object.keys(APPS).indexOf(app));
    const done = await study(url, { scripts, budget: `${minutes}m`, workers, seed, out, onProgress: progressOf(app) });
    const { results, scaledDown, matrix } = done;
    const pool = `${matrix.events.length} events can be combined. ${poolInWords(done)}`;
    writeFileSync(file, JSON.stringify({ notes: [pool, ...scaledDown], results }));
  }
  return { app, out, ...JSON.parse(readFileSync(file, 'utf8')) };
}

const studies = [];
for (const app of options.apps) studies.push(await studied(app));

const rows = studies[0].results.flatMap(({ id, title }, index) => {
  const byApp = studies.map(({ results }) => results[index].keyFigures);
  const names = [...new Set(byApp.flat().map(({ name }) => name))];
  const cell = (keyFigure) => (keyFigure ? figureInWords(keyFigure) : 'too few to tell');
  return (names.length > 0 ? names : [title]).map((name) => [
    id,
    name,
    ...byApp.map((keyFigures) => cell(keyFigures.find((one) => one.name === name))),
  ]);
});
print(['Result', 'With 95% intervals', ...options.apps], rows);
for (const { app, out, notes, results } of studies) {
  console.log(`${app}, in ${join(out, 'study')}: ${notes.join(' ')}\n`);
  console.log(`${results.map(({ title, advice }) => `- ${title}: ${advice}`).join('\n')}\n`);
}
