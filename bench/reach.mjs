// How much of an app's code a tool runs in a given time, and how many steps it takes: this guirip, the released one
// and Bombadil, one after the other.
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { builtCommit } from './cache.mjs';
import { positive, scratchFolder } from './command.mjs';
import { APPS } from './reach/apps.mjs';
import { browserBinary, LoggedBrowser } from './reach/logged-browser.mjs';
import { functionsIn } from './reach/probes.mjs';
import { bombadil, guirip } from './reach/tools.mjs';
import { serve } from './subjects.mjs';
import { print, secondsOf } from './table.mjs';

const RELEASED_COMMIT = 'a4403c4';
const PARTS_OF_THE_TIME = [0.1, 0.25, 0.5, 1];

const TOOLS = {
  present: () => guirip(resolve('.')),
  released: ({ released }) => guirip(resolve(released ?? builtCommit(RELEASED_COMMIT))),
  bombadil,
};

const someOf = (flag, all) => new Option(`${flag} <names...>`).choices(Object.keys(all)).default(Object.keys(all));

const options = new Command('npm run bench:reach --')
  .addOption(someOf('--apps', APPS))
  .addOption(someOf('--tools', TOOLS))
  .option('--seconds <number>', 'for each tool on each app', positive, 120)
  .option('--seed <number>', "guirip's seed", positive, 1)
  .option('--released <folder>', `a built guirip, in place of commit ${RELEASED_COMMIT}`)
  .parse()
  .opts();
const { seconds, seed } = options;
const times = PARTS_OF_THE_TIME.map((part) => part * seconds);
const binary = await browserBinary();

/** What a tool runs after its time is up does not count as reached. */
async function measure(tool, urls) {
  const folder = scratchFolder();
  const browser = new LoggedBrowser(binary, folder);
  const marks = [];
  const timers = times.map((time) => setTimeout(() => marks.push(browser.mark()), time * 1000));
  let steps;
  const took = await secondsOf(async () => {
    steps = await tool({ urls, seconds, seed, browser: browser.program, folder });
  });
  timers.forEach(clearTimeout);
  const reached = times
    .map((_, index) => marks[index] ?? browser.mark())
    .map((read) => new Set(functionsIn(read())).size);
  if (reached.at(-1) === 0) throw new Error(`The log of ${binary} reports no function within ${seconds} s.`);
  return { reached, took, rate: steps / took };
}

const tools = options.tools.map((name) => [name, TOOLS[name](options)]);
const ratio = (value, other) => (other > 0 ? (value / other).toFixed(2) : '');
const [[first]] = tools;

for (const app of options.apps) {
  const site = await APPS[app]();
  const urls = [await serve(site), await serve(site)];
  const results = [];
  for (const [name, tool] of tools) results.push({ name, ...(await measure(tool, urls)) });
  const [reference] = results;
  print(
    [
      `${app}, ${site.functions} functions`,
      ...times.map((time) => `${+time.toFixed(1)} s`),
      'Ended',
      'Steps/s',
      `Functions, ${first} ÷ this`,
      `Steps/s, ${first} ÷ this`,
    ],
    results.map(({ name, reached, took, rate }) => [
      name,
      ...reached.map((count) => `${((100 * count) / site.functions).toFixed(1)}%`),
      `${Math.round(took)} s`,
      rate.toFixed(1),
      ratio(reference.reached.at(-1), reached.at(-1)),
      ratio(reference.rate, rate),
    ]),
  );
}
