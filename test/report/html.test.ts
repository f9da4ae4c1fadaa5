import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { dotOf } from '../../src/report/data/dot.ts';
import { mermaidOf } from '../../src/report/data/mermaid.ts';
import { headlineOf } from '../../src/report/headline.ts';
import { htmlReport } from '../../src/report/html/page.ts';
import { test } from './html-fixture.ts';
import { completeModel, finding, reportDataOf, shot, tainted } from './samples.ts';

const crash = finding('c3', {
  kind: 'crash',
  summary: 'exception: no clipboard',
  differences: [
    { kind: 'crash', widget: 'page', place: '', property: 'exception', actual: 'no clipboard', stack: 'at paste' },
  ],
  shots: { candidate: shot },
  spec: undefined,
  trace: undefined,
});
const recoloured = finding('b2', {
  differences: [{ kind: 'state', widget: 'link', place: '', property: 'border', actual: 'solid rgb(200, 0, 0)' }],
});
const data = reportDataOf([finding('a1'), recoloured, crash]);

test('a report names itself early, and forbids all but its own script, style and pictures', async () => {
  const html = await htmlReport(data);
  expect(html.slice(0, 512)).toContain('guirip-report');
  expect(html).toMatch(
    /content="default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-[^']+'; img-src data:;/,
  );
});

test('the first finding is open, with its steps, close-ups, differences and commands', async ({ page, open }) => {
  await open(data);
  await expect(page.getByRole('heading', { level: 2 })).toHaveText('The count of a1 is wrong');
  await expect(page.getByRole('list', { name: 'Steps' }).getByRole('listitem')).toHaveText([
    'click Edit',
    'click Paste',
  ]);
  await expect(page.getByRole('mark')).toHaveText(['12', '13']);

  const picture = page.getByRole('img', { name: 'Candidate build, with 1 widget outlined' });
  await expect(picture).toHaveAttribute('viewBox', '880 495 400 225');
  await page.getByLabel('Whole page').check();
  await expect(picture).toHaveAttribute('viewBox', '0 0 1280 720');

  await expect(page.getByRole('link', { name: 'Playwright trace' })).toHaveAttribute('href', './traces/a1.zip');
  await expect(page.getByText('npx playwright show-trace traces/a1.zip')).toBeVisible();
  await page.getByText('Source of').click();
  await expect(page.getByText("test('a1'")).toBeVisible();

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: 'Copy: Accept' }).click();
  await expect(page.getByRole('button', { name: 'Copy: Accept' })).toHaveText('Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('guirip approve a1');
});

test('a finding lists what is folded into it', async ({ page, open }) => {
  const [first] = data.findings;
  const differences = [{ ...first.differences[0], widget: 'sum', expected: 'Paid', actual: 'Declined' }];
  await open({ ...data, findings: [{ ...first, folded: [{ steps: first.steps, differences }] }] });
  const row = page.getByRole('table', { name: 'Put down to the same cause' }).getByRole('row').last();
  await expect(row).toHaveText(/sum\s*after click Edit, click Paste\s*text\s*Paid\s*Declined/);
});

test('a link opens its finding, and filters narrow the list', async ({ page, open }) => {
  await open(data, '#findings=c3');
  await expect(page.locator('.stack')).toHaveText('no clipboard\nat paste');
  await expect(page.getByText('No screenshot of this build')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Playwright' })).toHaveCount(0);

  await page.getByLabel('State').check();
  await expect(page.getByText('2 of 3 findings')).toBeVisible();
  await page.getByRole('searchbox').fill('WRONG b2');
  await expect(page.locator('.swatch')).toHaveCSS('background-color', 'rgb(200, 0, 0)');
  await page.goto(page.url().replace('findings=b2', 'findings=gone'));
  await expect(page.getByText('This report has no finding gone.')).toBeVisible();
});

test('the keyboard reaches findings, events and pairs', async ({ page, open }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await open(data);
  await page.getByRole('searchbox').focus();
  await press('Tab', 'Tab', 'ArrowDown');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText('The count of b2 is wrong');
  await press('Tab');
  await expect(page.getByRole('link', { name: 'b2', exact: true })).toBeFocused();

  await page.getByRole('link', { name: 'Model' }).press('Enter');
  await page.getByRole('button', { name: 'Download Mermaid' }).focus();
  await press('Tab', 'ArrowDown');
  await expect(page.getByRole('button', { name: 'main 3 edges' })).toBeVisible();
  await press('Tab', 'End');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText('Paste');

  await page.getByRole('link', { name: 'Coverage' }).press('Enter');
  await page.getByRole('combobox').focus();
  await press('Tab', 'ArrowDown', 'ArrowDown');
  await expect(page.getByRole('status', { name: 'Pair' })).toHaveText('Paste → Save: infeasible');
  await press('ArrowUp', 'ArrowRight', 'ArrowRight');
  await expect(page.getByRole('status', { name: 'Pair' })).toHaveText('Copy → Paste: ran 2 times');
});

test('an event shows what reaches it and what it needs, and the graph can be downloaded', async ({ page, open }) => {
  await open(data, '#model');
  const events = page.getByRole('group', { name: 'Events' });
  await events.getByRole('link', { name: 'Paste' }).click();
  await expect(page.getByRole('list', { name: 'Reaching events' })).toHaveText('Edit');
  await expect(page.getByRole('list', { name: 'Config: disables' })).toHaveText('Save');
  await expect(events.locator('.follows')).toHaveText(['Edit']);
  await page.getByRole('list', { name: 'Needs' }).getByRole('link', { name: 'Copy' }).click();
  await expect(page.getByRole('list', { name: 'Enables' })).toHaveText('Paste');

  await page.getByLabel('EIG').check();
  await page.getByLabel('By group').check();
  await expect(events.getByRole('heading')).toHaveText(['clipboard', 'In no group']);
  await expect(events.getByRole('link')).toHaveText(['Copy', 'Paste', 'Save']);
  for (const [name, write] of Object.entries({ DOT: dotOf, Mermaid: mermaidOf })) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    expect(await readFile(await download.path(), 'utf8')).toBe(write(data.gui.model, data.gui.graph, 'eig'));
  }
});

test('with no findings, the report says so and leads to what was left out', async ({ page, open }) => {
  await open(reportDataOf([]));
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(
    'No findings, but only partly tested: ran 3 of 4 events (75%)',
  );
  await page.getByRole('link', { name: 'See 3 caveats' }).click();
  const lists = { Flaky: 'came late', 'Not tested': 'Log out', Masks: 'Saved at 12:04', Infeasible: 'Paste → Save' };
  for (const [name, text] of Object.entries(lists)) await expect(page.getByRole('table', { name })).toContainText(text);
  await page.getByRole('link', { name: 'Coverage' }).click();
  await expect(page.getByRole('row', { name: /^t-cover/ }).getByRole('cell')).toContainText(['25%', '2', '9', '1']);
  await expect(page.getByRole('row', { name: /^clipboard/ })).toContainText('50%');
});

test('the Coverage view lists the pages and forms, the untested first', async ({ page, open }) => {
  await page.setViewportSize({ width: 375, height: 900 });
  await open(reportDataOf([]), '#coverage');
  await expect(page.getByRole('table', { name: 'Pages' }).getByRole('row')).toHaveText([
    'PageRouteReached',
    'Settings/settingsNo: the budget ran out',
    'Editor/Yes',
  ]);
  await expect(page.getByRole('row', { name: /^Publish/ })).toHaveText('PublishEditorNo: it writes to the server');
  await expect(page.getByRole('cell', { name: 'the budget ran out' })).toBeInViewport({ ratio: 1 });
});

test('only a run that passed is drawn in green, and title, header and page agree', async ({ page, open }) => {
  const partial = reportDataOf([]);
  const events = { covered: 4, total: 4, infeasible: 0 };
  const passed = { ...partial, run: { ...partial.run, skipped: [], coverage: { events, pairs: events } } };
  const failed = { ...passed, run: { ...passed.run, shortfall: 'It covered too few pairs.' } };
  const [green, amber, red] = ['rgb(20, 113, 63)', 'rgb(133, 84, 0)', 'rgb(185, 35, 46)'];
  for (const [shown, colour] of [
    [passed, green],
    [partial, amber],
    [failed, red],
  ]) {
    await page.goto('about:blank');
    await open(shown);
    const { text } = headlineOf(shown);
    await expect(page).toHaveTitle(`${text} · guirip`);
    await expect(page.getByRole('heading')).toHaveText([`guirip ${text}`, text]);
    await expect(page.getByRole('heading', { level: 1 })).toHaveCSS('color', colour);
    await expect(page.getByRole('main').locator('path')).toHaveCSS('stroke', colour);
  }
  await expect(page.getByText('It covered too few pairs.')).toBeVisible();
});

test('a diff of two files has findings alone', async ({ page, open }) => {
  await open({ builds: data.builds, findings: [finding('a1', { steps: [], shots: {}, commands: {} })] }, '#model');
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText(['Findings 1']);
  await expect(page.getByText('On loading the page')).toBeVisible();
});

test("an app's text stays text in each view, and fits a narrow window", async ({ page, open }) => {
  const text = `</script><!--<img src=x onerror=alert(1)>"'&amp;${'w'.repeat(150)}`;
  await page.setViewportSize({ width: 380, height: 700 });
  await open(tainted(data, text));
  await expect(page.getByRole('link', { name: 'Playwright spec' })).toHaveAttribute('href', /^\.\/[^<"]+$/);
  for (const name of ['Findings', 'Model', 'Coverage', 'Caveats']) {
    const tab = page.getByRole('navigation').getByRole('link', { name });
    await tab.click();
    await expect(tab).toHaveAttribute('aria-current', 'page');
    await expect(page.getByRole('main')).toContainText(text);
    await expect(page.locator('img')).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(380);
  }
});

test('500 findings and 200 events can be searched and picked', async ({ page, open }) => {
  const findings = Array.from({ length: 500 }, (_, n) => finding(`id${n}`));
  await open(reportDataOf(findings, completeModel(200), [['event 199', 'event 0']]), '#findings=id400');
  await expect(page.locator('a[aria-current=true]')).toBeInViewport();
  await page.getByRole('searchbox').fill('id499');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText('The count of id499 is wrong');

  await page.getByRole('link', { name: 'Model' }).click();
  await expect(page.getByText('200 events, 40,000 edges')).toBeVisible();
  await page.getByRole('link', { name: 'event 150' }).click();
  await expect(page.getByRole('group', { name: 'Map' }).locator('.edge')).toHaveCount(19);
  await page.getByRole('searchbox').fill('event 177');
  await expect(page.getByRole('group', { name: 'Events' }).getByRole('link')).toHaveText(['event 177']);

  await page.getByRole('link', { name: 'Coverage' }).click();
  await page.locator('path.once').hover({ force: true });
  await expect(page.getByRole('status', { name: 'Pair' })).toHaveText('event 199 → event 0: ran 1 time');
});

test('the address holds the search, the filter and the open finding', async ({ page, open }) => {
  const heading = page.getByRole('heading', { level: 2 });
  await open(data, '#findings=c3');
  await page.getByLabel('State').check();
  await page.getByRole('searchbox').pressSequentially('of b2');
  await expect(page).toHaveURL(/#findings=b2&search=of\+b2&kind=state$/);
  await page.reload();
  await expect(page.getByRole('searchbox')).toHaveValue('of b2');
  await expect(page.getByLabel('State')).toBeChecked();
  await expect(heading).toHaveText('The count of b2 is wrong');

  await page.goto(page.url().replace('findings=b2', 'findings=c3'));
  await expect(heading).toHaveText('exception: no clipboard');
  await expect(page.getByText('1 of 3 findings, and the one that the link names')).toBeVisible();
  await page.goto(page.url().replace(/#.*/, '#findings=a1'));
  await expect(heading).toHaveText('The count of a1 is wrong');
  await expect(page.getByRole('searchbox')).toHaveValue('');
  await expect(page.getByRole('list', { name: 'Findings' }).getByRole('link')).toHaveCount(3);
});

test('additions and rewordings are a group of their own, and a finding opens under its title', async ({
  page,
  open,
}) => {
  const [first, ...others] = data.findings;
  await open({ ...data, findings: [...others, { ...first, isMinor: true, title: 'On /, on loading: a new field' }] });
  await page.getByRole('list', { name: 'Additions and rewordings' }).getByRole('link').click();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText('On /, on loading: a new field');
});

test('a report opens with the verdict, what was tested and the changed code that never ran', async ({ page, open }) => {
  const changes = ['paste', 'undo'].map((name) => ({ kind: 'function', file: 'app.js', name, ran: name === 'paste' }));
  await open({ ...data, run: { ...data.run, changes } });
  const overview = page.getByRole('region', { name: 'What was tested' });
  await expect(page.getByRole('heading', { level: 1 })).toContainText('3 findings: ran 3 of 4 events');
  await expect(overview.locator('dl > div')).toHaveText([
    /^Events run\s*3 of 4/,
    /^Pages reached\s*1 of 2/,
    /^Forms sent\s*0 of 1/,
    /^Pairs of events run\s*2 of 9/,
    /^Code changes run\s*1 of 2/,
  ]);
  await expect(overview).toContainText('Seen but not reached: "Settings"');
  await expect(overview.getByRole('list', { name: 'Changed, and never ran' })).toHaveText('undo (app.js)');
  for (const part of [overview, page.getByRole('list', { name: 'Steps' })])
    await expect(part).toBeInViewport({ ratio: 1 });

  await page.setViewportSize({ width: 375, height: 600 });
  await page.goto(`${page.url()}#findings=c3`);
  await expect(page.getByRole('heading', { name: 'no clipboard' })).toBeInViewport({ ratio: 1 });
});

test('Caveats gives the all-clear only to a run that left nothing out', async ({ page, open }) => {
  const events = { covered: 4, total: 4, infeasible: 0 };
  const clear = { ...data.run, flaky: [], masks: [], skipped: [], coverage: { events, pairs: events } };
  const allClear = 'No event was skipped';
  for (const [change, text] of [
    [{}, allClear],
    [{ complete: false }, 'The budget ran out'],
    [{ onlyFinding: 'a1' }, 'Only the steps of one finding'],
    [{ coverage: { events: { ...events, covered: 1 }, pairs: events } }, 'only a part of the app'],
    [{ changes: [{ kind: 'function', file: 'app.js', name: 'undo', ran: false }] }, 'undo (app.js)'],
  ]) {
    await page.goto('about:blank');
    await open({ ...data, run: { ...clear, ...change } }, '#caveats');
    await expect(page.getByRole('main')).toContainText(text);
    await expect(page.getByText(allClear)).toHaveCount(text === allClear ? 1 : 0);
    await expect(page.getByRole('link', { name: 'Caveats' })).toHaveText(text === allClear ? 'Caveats' : 'Caveats 1');
  }
});

test('a difference of white space alone can be seen', async ({ page, open }) => {
  const differences = [
    ['12 kg', '12\u00a0kg'],
    ['a b', 'a  b\n'],
    ['to do', 'is done'],
  ].map(([expected, actual]) => ({ kind: 'state', widget: 'cell', place: '', property: 'text', expected, actual }));
  await open(reportDataOf([finding('a1', { differences })]));
  await expect(page.getByRole('mark')).toHaveText(['·', '[U+00A0]', 'b', '·b↵', 'to do', 'is done']);
  await expect(page.getByText('white space only')).toHaveCount(2);
});

test('a command wraps between its words, and the spec can be copied', async ({ page, open }) => {
  const replay = 'guirip replay builds/new-shop-front --golden old-shop-front --out run-12 --finding a1';
  await page.setViewportSize({ width: 375, height: 700 });
  await open(reportDataOf([finding('a1', { commands: { replay } })]));
  const lines = await page.getByText(replay).evaluate((code) => {
    const byTop = new Map();
    const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    while (texts.nextNode())
      for (const [index, letter] of [...texts.currentNode.data].entries()) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + 1);
        const top = Math.round(range.getBoundingClientRect().top);
        byTop.set(top, (byTop.get(top) ?? '') + letter);
      }
    return [...byTop.values()].map((line) => line.trim()).filter(Boolean);
  });
  expect(lines.length).toBeGreaterThan(2);
  expect(lines.join(' ')).toBe(replay);
  expect(lines.filter((line) => /--\w+$/.test(line))).toEqual([]);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: 'Copy: The spec' }).click();
  await expect(page.getByRole('button', { name: 'Copy: The spec' })).toHaveText('Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("test('a1', () => {});");
});

test('a view explains its terms', async ({ page, open }) => {
  await open(data, '#model&graph=eig');
  await expect(page.getByText('The event-interaction graph (EIG) leaves out')).toBeInViewport();
  await page.getByRole('link', { name: 'Coverage' }).click();
  await expect(page.getByRole('row', { name: /^t-star-cover/ })).toContainText(
    '2*-cover: each pair of events, in both',
  );
  await page.getByText('What the terms mean').click();
  await expect(page.locator('dt:has-text("2*-cover") + dd')).toContainText('runs in both ways', { useInnerText: true });
});

test('the heat map scrolls with its cursor, keeps its events over a reload, and leaves Alt+Left to the browser', async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 375, height: 500 });
  await open(reportDataOf([], completeModel(40)), '#coverage');
  const map = page.getByRole('application');
  const pair = page.getByRole('status', { name: 'Pair' });
  await map.focus();
  for (const key of ['End', ...Array(4).fill('Shift+ArrowDown'), 'ArrowLeft']) await page.keyboard.press(key);
  await expect(pair).toHaveText('event 39 → event 38: not run');
  for (const part of [map.locator('.cursor'), pair]) await expect(part).toBeInViewport({ ratio: 0.99 });

  // A headless browser has no shortcuts, so this asks whether the page cancels the key.
  await page.evaluate(() => addEventListener('keydown', (event) => (globalThis.cancelled = event.defaultPrevented)));
  await page.keyboard.press('Alt+ArrowLeft');
  expect(await page.evaluate(() => globalThis.cancelled)).toBe(false);
  await expect(pair).toHaveText('event 39 → event 38: not run');

  await page.getByRole('combobox').selectOption('Window: window 2');
  await page.reload();
  await expect(page.getByRole('combobox')).toHaveValue('Window: window 2');
  await map.focus();
  await expect(pair).toHaveText('event 20 → event 20: not run');
});
