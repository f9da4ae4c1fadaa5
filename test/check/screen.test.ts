import { expect } from '@playwright/test';
import { describeDifference, judge } from '../../oracles/index.ts';
import { play } from '../../replayer/record/play.ts';
import { Workers } from '../../src/browser/pool/workers.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { isExcuse, ROW_NOT_DRAWN } from '../../src/model/suite.ts';
import { test } from '../support/product.ts';
import { pageOf, QUIET, SEEN, virtual } from './screen-cases.ts';

const config = parseConfig({ workers: 1 });
const rules = { compare: config.compare, masks: [], oracles: [] };

/** For each case, what differs after its last step, in words. One server has all cases, so that two tabs do for all. */
async function differencesIn(serve, cases) {
  let html = '';
  const routes = {
    '/': (response, _, faulty) => response.setHeader('content-type', 'text/html').end(pageOf(html, faulty)),
  };
  const [golden, candidate] = [
    await openBuild((await serve('', routes)).url),
    await openBuild((await serve('', routes, true)).url),
  ];
  await using workers = new Workers({ config });
  const found = {};
  for (const [name, [page, buttons]] of Object.entries(cases)) {
    html = page;
    const steps = buttons.map((button) => ({
      gesture: 'click',
      widget: `button "${button}"`,
      event: button,
      label: button,
    }));
    const expected = await workers.run(golden, {}, (session) => play(session, steps));
    const actual = await workers.run(candidate, {}, (session) => play(session, steps, expected));
    expect([expected.stuck, actual.stuck], name).toEqual([undefined, undefined]);
    found[name] = judge(expected.observations.at(-1), actual.observations.at(-1), rules).differences.map(
      describeDifference,
    );
  }
  return found;
}

const each = (cases, take) => Object.fromEntries(Object.entries(cases).map(([name, one]) => [name, take(one)]));

test('says plainly what is wrong with layout, focus, scrolling and the clipboard', async ({ serve }) => {
  const found = await differencesIn(serve, SEEN);
  expect(each(found, ([first]) => first)).toEqual(each(SEEN, ([, , sentence]) => sentence));
});

test('other paddings, line heights and wrappers are no difference', async ({ serve }) => {
  expect(await differencesIn(serve, QUIET)).toEqual(each(QUIET, () => []));
});

test('a test ends with no finding at a row that a virtual list has not drawn', async ({ serve }) => {
  const builds = [];
  for (const isWrong of [false, true]) {
    const page = pageOf(virtual({ height: '«20 ¦ 30»', spare: '0' }), isWrong);
    const routes = { '/': (response) => response.setHeader('content-type', 'text/html').end(page) };
    builds.push(await openBuild((await serve('', routes)).url));
  }
  const pick = (nth) => ({ gesture: 'click', widget: 'checkbox "Pick"', nth, event: 'pick', label: 'pick' });
  const steps = [pick(2), pick(6)];
  await using workers = new Workers({ config });
  const expected = await workers.run(builds[0], {}, (session) => play(session, steps));
  const actual = await workers.run(builds[1], {}, (session) => play(session, steps, expected));
  expect([expected.steps, actual.steps]).toEqual([steps, [pick(2)]]);
  expect(isExcuse(actual.stuck)).toBe(true);
});

test('a tap on a dialog keeps clear of a control near its middle', async ({ serve }) => {
  const { url } = await serve(`<meta name="viewport" content="width=device-width">
    <div role="dialog" style="height: 210px"><button style="display: block; width: 100%; height: 100px">Pay</button></div>
    <script>addEventListener('click', ({ target }) => (document.title = target.localName))</script>`);
  const steps = [
    { gesture: 'device', value: 'a phone (390×844)', event: 'phone', label: 'phone' },
    { gesture: 'click', widget: 'dialog', event: 'tap', label: 'tap' },
  ];
  await using workers = new Workers({ config });
  const { observations } = await workers.run(await openBuild(url), {}, (session) => play(session, steps));
  expect(observations.at(-1).state[0].name).toBe('div');
});

test('a drag ends with no finding if the scroll to its start makes a virtual list drop either end', async ({
  serve,
}) => {
  const list = (
    gap,
    row,
  ) => `<div style="height: 200px; overflow: auto" onscroll="this.onscroll = null; this.children[${row}].remove()">
    <p>Bin</p><p style="margin-top: ${gap}px; cursor: grab">Letter</p></div>`;
  const steps = [{ gesture: 'drag', widget: 'text "Letter"', onto: 'text "Bin"', event: 'drag', label: 'drag' }];
  await using workers = new Workers({ config });
  const dragOn = async (html, expected) => {
    const build = await openBuild((await serve(html)).url);
    return workers.run(build, {}, (session) => play(session, steps, expected));
  };
  const expected = await dragOn(list(100, 0));
  const traces = [expected, await dragOn(list(400, 0), expected), await dragOn(list(400, 1), expected)];
  expect(traces.map(({ stuck }) => stuck)).toEqual([undefined, ROW_NOT_DRAWN, ROW_NOT_DRAWN]);
});

test('a drag scrolls to a target that only the candidate has out of view, and ends at one that is covered', async ({
  serve,
}) => {
  const list = (gap, cover = '') => `<div style="height: 200px; overflow: auto; user-select: none">
    <p style="cursor: grab" onmousedown="window.isHeld = true">Letter</p>
    <div style="margin-top: ${gap}px; position: relative">
      <p onmouseup="if (window.isHeld) this.textContent = 'Full'">Bin</p>${cover}
    </div></div>`;
  const steps = [{ gesture: 'drag', widget: 'text "Letter"', onto: 'text "Bin"', event: 'drag', label: 'drag' }];
  await using workers = new Workers({ config });
  const dragOn = async (html, expected) => {
    const routes = { '/': (response) => response.setHeader('content-type', 'text/html').end(pageOf(html, false)) };
    const build = await openBuild((await serve('', routes)).url);
    return workers.run(build, {}, (session) => play(session, steps, expected));
  };
  const expected = await dragOn(list(100));
  const roomier = await dragOn(list(400), expected);
  expect(roomier.stuck).toBeUndefined();
  expect(roomier.observations.at(-1).state.map(({ id }) => id)).toContain('text "Full"');
  expect(judge(expected.observations.at(-1), roomier.observations.at(-1), rules).differences).toEqual([]);
  const covered = await dragOn(
    list(400, '<div style="position: absolute; inset: 0; background: #fff"></div>'),
    expected,
  );
  expect(covered.stuck).toBe('cannot be dropped there');
});
