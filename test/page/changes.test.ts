import { expect } from '@playwright/test';
import fc from 'fast-check';
import { play } from '../../replayer/record/play.ts';
import { Workers } from '../../src/browser/pool/workers.ts';
import { Unpacker } from '../../src/browser/session/unpacker.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { Packer } from '../../src/page/packer.ts';
import { RowCache } from '../../src/page/widgets/row-cache.ts';
import { test } from '../support/product.ts';
import { changingPage } from './changing-page.ts';

const LARGE = 1500;
const STEPS = 60;
const EDIT = { gesture: 'key', value: 'F2', event: 'edit' };
const GESTURES = ['hover', 'click', 'type', 'clear'];

/** One step in five is a user's, on what the page offers. */
function stepOf([kind, choice], { actions }) {
  const offered = actions.filter(
    ({ action }) => GESTURES.includes(action.gesture) && !action.widget.startsWith('link'),
  );
  if (kind % 5 > 0 || offered.length === 0) return EDIT;
  return { ...offered[choice % offered.length].action, event: 'gesture', optional: true };
}

for (const seed of [2, 3, 4])
  test(`reading what changed gives what reading all does, seed ${seed}`, async ({ serve }) => {
    const number = fc.noBias(fc.nat(9999));
    const edits = fc.sample(fc.tuple(number, number, number), { seed, numRuns: STEPS });
    await using workers = new Workers({ config: parseConfig({ workers: 1 }) });
    const viewsWith = async (filler) =>
      workers.run(
        await openBuild((await serve(changingPage(edits, filler))).url),
        { actions: true },
        async (session) => {
          for (const edit of edits.toReversed()) await session.take(stepOf(edit, session.view));
          return session.views.map(({ observation, actions }) => ({ ...observation, actions }));
        },
      );
    const [whole, changed] = [await viewsWith(0), await viewsWith(LARGE)];
    expect(whole).toHaveLength(STEPS + 1);
    for (const [index, view] of whole.entries()) expect(changed[index], `after step ${index}`).toEqual(view);
  });

test('a small change on a large page has few elements read', async ({ serve }) => {
  // The button shows how many attributes were asked for since its last click.
  const { url } = await serve(`<button onclick="out.textContent = asked; asked = 0">Count</button><p id="out"></p>
    <table>${'<tr><td>Order<td><button>Open</button>'.repeat(LARGE / 4)}</table>
    <script>
      let asked = 0;
      const { getAttribute } = Element.prototype;
      Element.prototype.getAttribute = function (name) { return asked++, getAttribute.call(this, name) };
    </script>`);
  await using workers = new Workers({ config: parseConfig({ workers: 1 }) });
  const { observations } = await workers.run(await openBuild(url), {}, (session) =>
    play(session, Array(2).fill({ gesture: 'click', widget: 'button "Count"' })),
  );
  const counts = observations.map(({ state }) => Number(state.find(({ role }) => role === 'text').text));
  expect(counts[1]).toBeGreaterThan(LARGE);
  expect(counts[2]).toBeLessThan(LARGE / 10);
});

for (const [what, rule, onclick] of [
  ['a selector with an escaped dot', '#a\\.b:checked + p', ''],
  ['a selector that a script has set', 'p.never', "document.styleSheets[0].cssRules[1].selectorText = 'p'"],
])
  test(`on a large page, what ${what} brings up is read`, async ({ serve }) => {
    const { url } = await serve(`<style>p { visibility: hidden } ${rule} { visibility: visible }</style>
      <button>Wait</button><input type="checkbox" id="a.b" aria-label="Agree" onclick="${onclick}"><p>Terms</p>
      <div hidden>${'<i></i>'.repeat(LARGE)}</div>`);
    await using workers = new Workers({ config: parseConfig({ workers: 1 }) });
    const steps = ['button "Wait"', 'checkbox "Agree"'].map((widget) => ({ gesture: 'click', widget }));
    const { observations } = await workers.run(await openBuild(url), {}, (session) => play(session, steps));
    expect(observations.map(({ state }) => state.some(({ text }) => text === 'Terms'))).toEqual([false, false, true]);
  });

test('lists are unpacked as they were packed', () => {
  const items = Array.from({ length: 6 }, (_, n) => ({ n: n % 5 }));
  const property = fc.property(fc.array(fc.array(fc.constantFrom(...items))), (lists) => {
    const [packer, unpacker] = [new Packer(JSON.stringify), new Unpacker(JSON.parse)];
    expect(lists.map((list) => unpacker.unpack(packer.pack(list, 'http://localhost')))).toEqual(lists);
  });
  fc.assert(property, { seed: 1 });
});

test('rows come to what they would with no cache', () => {
  const items = Array.from({ length: 300 }, (_, n) => ({ n, row: n % 7 === 0 ? undefined : n >> 2 }));
  const compute = (row) => row.map(({ n }) => `${n} of ${row.map((one) => one.n)}`);
  const lists = fc.array(fc.oneof(fc.subarray(items, { minLength: 290 }), fc.shuffledSubarray(items)));
  const property = fc.property(lists, (some) => {
    const cache = new RowCache(({ row }) => row);
    for (const list of some) {
      const wanted = list.map(({ n, row }) => `${n} of ${list.filter((one) => one.row === row).map((one) => one.n)}`);
      expect(cache.map(list, compute)).toEqual(wanted);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
