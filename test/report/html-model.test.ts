import { expect } from '@playwright/test';
import { test } from './html-fixture.ts';
import { completeModel, EDITOR, reportDataOf } from './samples.ts';

const editor = reportDataOf([]);

/** Ten pages of 40 events. The first nine of the start page lead to the others, and each can follow each on its page. */
function siteModel() {
  const model = completeModel(400);
  const ids = model.events.map(({ id }) => id);
  const idsOn = (page) => ids.slice(page * 40, page * 40 + 40);
  const events = model.events.map((event, n) => {
    const page = Math.floor(n / 40);
    const way = page > 0 ? [ids[page - 1]] : [];
    if (n < 9) return { ...event, window: '/0', path: [], leadsTo: `/${n + 1}`, follows: idsOn(n + 1) };
    // The last five are in a dialog, which the one before them opens.
    if (n % 40 >= 35) return { ...event, window: 'dialog', path: [...way, ids[page * 40 + 34]], follows: idsOn(page) };
    return { ...event, window: `/${page}`, path: way, follows: idsOn(page) };
  });
  return { ...model, events, windows: Array.from({ length: 10 }, (_, page) => ({ name: `/${page}`, kind: 'page' })) };
}

/** Each drawn edge, by the nodes at its ends. */
function edgesIn(drawing, kind) {
  return drawing.evaluate((area, kind) => {
    const nodeAt = ({ x, y }) =>
      [...area.querySelectorAll('.node')].find(
        ({ offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height }) =>
          x > left - 2 && x < left + width + 2 && y > top && y < top + height,
      )?.textContent;
    const ends = (path) => [0, path.getTotalLength()].map((length) => nodeAt(path.getPointAtLength(length)));
    return [...area.querySelectorAll(kind)].map((path) => ends(path).join(' → ')).sort();
  }, kind);
}

function overlapsIn(drawing) {
  return drawing.locator('.node').evaluateAll((nodes) => {
    const boxes = nodes.map((node) => node.getBoundingClientRect());
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((one) => boxes.some((other) => meet(one, other))).length;
  });
}

test('the panel says how to get to an event and what enables it, and lists a toggled event once', async ({
  page,
  open,
}) => {
  const toggle = { enables: ['Copy', 'Paste'], disables: ['Paste', 'Edit'] };
  const events = EDITOR.events.map((event) => (event.id === 'Save' ? { ...event, ...toggle } : event));
  const list = (name) => page.getByRole('list', { name, exact: true }).getByRole('link');
  await open(reportDataOf([], { ...EDITOR, events }), '#model=Paste');
  await expect(list('How to get to it')).toHaveText(['Edit', 'Copy', 'Edit']);
  await expect(list('Enabled by')).toHaveText(['Copy']);
  await expect(list('Disabled by')).toHaveCount(0);
  await list('Toggled by').click();
  await expect(page.getByText('It is there from the start.')).toBeVisible();
  await expect(list('Enables')).toHaveText(['Copy']);
  await expect(list('Toggles')).toHaveText(['Paste']);
  await expect(list('Disables')).toHaveText(['Edit']);
});

test('a small EIG is drawn with all of its edges', async ({ page, open }) => {
  await open(editor, '#model&graph=eig');
  const edges = editor.gui.graph.events.flatMap(({ id, follows }) => follows.map((next) => `${id} → ${next}`));
  expect(edges).toContain('Copy → Paste');
  expect(await edgesIn(page.getByRole('group', { name: 'Event graph' }), '.way')).toEqual(
    [...edges, 'Start → Copy', 'Start → Save'].sort(),
  );
  expect(await edgesIn(page.getByRole('group', { name: 'Map' }), '.way')).toContain(
    'main 1 event → Edit menu 2 events',
  );
});

test('400 events are drawn by page, and the address keeps what was picked', async ({ page, open }) => {
  const [map, graph] = ['Map', 'Event graph'].map((name) => page.getByRole('group', { name }));
  await open(reportDataOf([], siteModel(), []), '#model');
  await page.getByLabel('EIG').check();
  await expect(page.getByLabel('By page')).toBeChecked();
  expect(await edgesIn(map, '.way')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `/0 40 events → /${n} 40 events`));

  await map.getByRole('button', { name: '/2' }).click();
  await graph.getByRole('link', { name: 'event 114' }).click();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText('event 114');
  await page.reload();
  await expect(page.getByLabel('EIG')).toBeChecked();
  await expect(map.getByRole('button', { pressed: true })).toHaveText('/2 40 events');
  expect(await edgesIn(graph, '.way')).toEqual([
    'event 1 → 34 events',
    'event 1 → event 114',
    ...[115, 116, 117, 118, 119].map((n) => `event 114 → event ${n}`),
  ]);
  expect(await edgesIn(graph, '.edge')).toContain('event 114 → 34 events');
  expect([await overlapsIn(map), await overlapsIn(graph)]).toEqual([0, 0]);
  await expect(page.getByRole('group', { name: 'Events' }).getByRole('link')).toHaveCount(40);
});

test('a link in the panel keeps the focus there, and drops a search that hides its event', async ({ page, open }) => {
  await open(editor, '#model=Paste&search=paste');
  await page.getByRole('list', { name: 'Enabled by' }).getByRole('link').press('Enter');
  await expect(page.getByRole('heading', { name: 'Copy' })).toBeFocused();
  await expect(page.getByRole('searchbox')).toHaveValue('');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('list', { name: 'How to get to it' }).getByRole('link')).toBeFocused();
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Paste' })).toBeFocused();
  await expect(page.getByRole('searchbox')).toHaveValue('paste');
});

test('in a narrow window the panel leaves the focused event in sight, and can be closed', async ({ page, open }) => {
  await page.setViewportSize({ width: 375, height: 600 });
  await open(reportDataOf([], completeModel(60)), '#model');
  const event = (n) =>
    page.getByRole('group', { name: 'Events' }).getByRole('link', { name: `event ${n}`, exact: true });
  const isOnTop = (link) => {
    const { x, bottom, width } = link.getBoundingClientRect();
    return link === document.activeElement && link.contains(document.elementFromPoint(x + width / 2, bottom - 2));
  };
  await event(17).evaluate((link) => link.scrollIntoView({ block: 'end' }));
  await event(17).click();
  for (let n = 17; n < 26; n++) {
    if (n > 17) await page.keyboard.press('ArrowDown');
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(`event ${n}`);
    expect(await event(n).evaluate(isOnTop), `event ${n}`).toBe(true);
  }
  await expect(page.getByRole('complementary')).toBeInViewport({ ratio: 0.99 });
  await page.getByRole('button', { name: 'Close the panel' }).click();
  await expect(page.getByRole('complementary')).not.toBeInViewport();
  await expect(event(25)).toBeFocused();
});
