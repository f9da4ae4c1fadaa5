import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { renamedModel } from '../../replayer/approve/rename.ts';
import { check, readModel, record, replay, rip, writeModel } from '../../src/index.ts';
import { LEAVES_SCOPE, LOGS_OUT } from '../../src/safety/harm.ts';
import { UNHURRIED } from '../support/product.ts';
import { button, form, link, page, text } from '../support/simulated-widgets.ts';
import { test } from '../support/simulation.ts';

const EXCLUDED = 'the config excludes it';

const withActions = (element, more) => ({ ...element, actions: element.actions.map((one) => ({ ...one, ...more })) });
const heading = (name) => ({ widget: { id: `heading "${name}"`, place: 'h1', role: 'heading', name }, actions: [] });

/** All pages have one title. "Old orders" redirects, and the faulty build has lost the way to the profile. */
function shop({ faulty }) {
  let [url, note] = ['/', ''];
  const values = {};
  const to = (name, leadsTo, more = {}, address = leadsTo) =>
    withActions(
      link(name, () => (url = address)),
      { leadsTo, ...more },
    );
  const fields = form(values, () => (note = 'Saved'));
  const pages = {
    '/': () => [
      heading('Welcome'),
      to('Orders', '/orders'),
      to('Old orders', '/old', {}, '/orders'),
      !faulty && to('Profile', '/profile'),
      to('Reports', '/reports?year=#'),
      to('Monthly reports', '/reports?month=#'),
      to('Help', 'https://help.example/', { skip: LEAVES_SCOPE }),
      to('Log out', '/logout', { skip: LOGS_OUT }),
    ],
    '/orders': () => [heading('All orders'), to('Order', '/orders/#', {}, '/orders/17')],
    '/orders/17': () => [button('Ship', () => (note = 'Shipped'))],
    '/profile': () => [heading('Your profile'), fields.textbox('Name'), fields.submit('Save')],
  };
  return () => [page(url, 'Shop'), ...pages[url](), text('note', note)];
}

const OPTIONS = { ...UNHURRIED, exclude: ['Reports', 'Monthly reports'] };
const byRoute = ({ pages }) => Object.fromEntries(pages.map(({ route, ...rest }) => [route, rest]));

test('a result names each kind of page and each form, and says why one was not reached', async ({ simulate }) => {
  const { result, recording } = await check(simulate(shop), simulate(shop), OPTIONS);
  expect(byRoute(result)).toEqual({
    '/': { name: 'Welcome', reached: true },
    '/orders': { name: 'All orders', reached: true },
    '/orders/#': { name: 'Order', reached: true },
    '/profile': { name: 'Your profile', reached: true },
    '/reports?year=#': { name: 'Reports', reached: false, reason: EXCLUDED },
  });
  expect(result.forms).toEqual([{ name: 'Save', page: '/profile', sent: true }]);
  expect(result.stats.steps).toBe(recording.tests.flatMap(({ steps }) => steps).length);
});

test('a form whose button is left alone is listed as not sent', async ({ simulate }) => {
  const { result } = await record(simulate(shop), { ...OPTIONS, exclude: [...OPTIONS.exclude, 'Save'] });
  expect(result.forms).toEqual([{ name: 'Save', page: '/profile', sent: false, reason: EXCLUDED }]);
});

test('a page that only the golden build showed is not reached', async ({ simulate }) => {
  const { result } = await check(simulate(shop), simulate(shop, true), OPTIONS);
  expect(byRoute(result)['/profile']).toMatchObject({ name: 'Profile', reached: false });
  expect(result.forms).toMatchObject([{ name: 'Save', sent: false }]);
  expect(result.complete).toBe(true);
});

test('a form follows its button through an approval', async ({ simulate }) => {
  const model = await rip(simulate(shop), OPTIONS);
  const save = 'click button "Save" on /profile';
  const renamed = new Map([[save, { event: 'click button "Keep" on /profile' }]]);
  expect(renamedModel(model, { renamed, removed: new Set() }).forms[0].events).toEqual([renamed.get(save).event]);
  expect(renamedModel(model, { renamed: new Map(), removed: new Set([save]) }).forms).toEqual([]);
});

for (const [title, exclude, expected] of [
  ['are one page where none was followed', ['ann', 'bob', 'cy'], ['ann']],
  ['are the page that one of them led to', ['ann', 'cy'], ['bob']],
  ['are pages of their own where two led to different ones', ['ann'], ['ann', 'bob', 'cy']],
])
  test(`like links ${title}`, async ({ simulate }) => {
    const target = simulate(() => {
      let shown: string | undefined;
      const member = (name) => {
        const { widget, actions } = withActions(
          link(name, () => (shown = name)),
          { leadsTo: `/members/${name}` },
        );
        return { widget: { ...widget, place: 'li > a' }, actions };
      };
      return () =>
        shown
          ? [page(`/members/${shown}`, shown), button(`Greet ${shown}`, Object)]
          : [button('Refresh', Object), ...['ann', 'bob', 'cy'].map(member)];
    });
    const { links } = await rip(target, { ...UNHURRIED, exclude });
    expect(links.map(({ name }) => name).sort()).toEqual(expected);
  });

test('a replay says as much as the check with its model, and lists the pages of its recording without', async ({
  simulate,
}, info) => {
  const { result, model, recording } = await record(simulate(shop), OPTIONS);
  const alone = await replay(simulate(shop), recording, OPTIONS);
  expect(Object.keys(byRoute(alone)).sort()).toEqual(['/', '/orders', '/orders/#', '/profile']);
  expect(alone.forms).toBeUndefined();

  const path = info.outputPath('out/model.yaml');
  await writeModel(path, model);
  expect(await readFile(path, 'utf8')).toContain('\nversion: 2\n');
  expect(await readModel(path)).toMatchObject({ links: model.links, forms: model.forms });
  const { pages, forms } = await replay(simulate(shop), recording, { ...OPTIONS, out: info.outputPath('out') });
  expect({ pages, forms }).toEqual({ pages: result.pages, forms: result.forms });
});
