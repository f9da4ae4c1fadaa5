// What a small change costs on a large page, in a replay that reads and compares all that it does by default.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zip } from 'es-toolkit/array';
import { play } from '../dist/replayer/record/play.js';
import { Job } from '../dist/src/api/run/job.js';
import { scratchFolder } from './command.mjs';
import { median, print, secondsOf } from './table.mjs';

const ELEMENTS_IN_ROW = 5;
const STEPS = 15;
const ROUNDS = 3;

/** Each is what a button does. */
const CHANGES = {
  'A counter above the table': 'count.textContent++',
  'A message below it': 'note.hidden = !note.hidden',
  'A cell in it': 'orders.rows[5].cells[1].textContent = 10 + Number(count.textContent++) % 80',
  'A new last row': 'orders.tBodies[0].append(orders.rows[5].cloneNode(true))',
  'A class on the body, which may change all': "document.body.classList.toggle('dark')",
};

const STYLE = `tr:nth-child(odd) { background: #eee } tr:hover td { color: navy } button:focus { color: teal }
  button + button { margin-left: 4px } .dark { color: #333 }`;

function pageWith(elements) {
  const rows = Array.from(
    { length: elements / ELEMENTS_IN_ROW },
    (_, n) => `<tr><td>Order ${n}</td><td>${n % 97}.00</td><td><button>Open</button></td></tr>`,
  );
  const buttons = Object.entries(CHANGES).map(([name, code]) => `<button onclick="${code}">${name}</button>`);
  const folder = scratchFolder();
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><style>${STYLE}</style><div>${buttons.join('')}</div><p id="count">0</p>
    <table id="orders">${rows.join('')}</table><p id="note" hidden>Saved</p>`,
  );
  return folder;
}

async function medianMs(step) {
  const times = [];
  for (let n = 0; n < STEPS; n++) times.push(await secondsOf(step));
  return 1000 * median(times);
}

/** Guirip's step, and the browser's part in it: the same click with no reading, and a hit test, which needs the layout. */
function msOfBoth(job, build, name) {
  return job.workers.run(build, {}, async (session) => {
    const whole = await medianMs(() => play(session, [{ gesture: 'click', widget: `button "${name}"` }]));
    if (session.stuck) throw new Error(`The button "${name}" ${session.stuck}.`);
    const { driver, page } = session.tab.windows.main;
    const { x, y } = await page.locator('body > div').getByText(name).boundingBox();
    const bare = await medianMs(async () => {
      await driver.mouse.click({ x: x + 5, y: y + 5 });
      await driver.evaluate('void document.elementFromPoint(0, 0)');
    });
    return [whole, bare];
  });
}

const job = await Job.start({ workers: 1 });
const builds = [await job.open(pageWith(2000)), await job.open(pageWith(20_000))];
const rows = [];
for (const name of Object.keys(CHANGES).filter((one) => process.argv.slice(2).every((part) => one.includes(part)))) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([...(await msOfBoth(job, builds[0], name)), ...(await msOfBoth(job, builds[1], name))]);
  const [small, smallBare, large, largeBare] = zip(...rounds).map(median);
  const cells = (few, many) => [few.toFixed(0), many.toFixed(0), (many / few).toFixed(1)];
  rows.push([name, ...cells(small, large), ...cells(smallBare, largeBare)]);
}
await job[Symbol.asyncDispose]();
print(['Change', '2,000 elements, ms', '20,000', 'Ratio', 'The browser alone, ms', '20,000', 'Ratio'], rows);
