import { expect } from '@playwright/test';
import { ModelBuilder } from '../../ripper/explore/model-builder.ts';
import { parseConfig } from '../../src/config/load.ts';
import { identityOf } from '../../src/model/identity.ts';
import { test as withProduct } from '../support/product.ts';

const test = withProduct.extend({
  /** The ids of the page's clicks, without the gesture. */
  clicksOn: ({ drive }, use) =>
    use(async (html: string) => {
      const { first } = await (await drive(html))();
      const builder = new ModelBuilder(parseConfig({}));
      builder.meet(first);
      return builder.openIds(first).flatMap((id) => (id.startsWith('click ') ? id.slice('click '.length) : []));
    }),
});

const buttons = (count: number, label: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => `<button>${label(n + 1)}</button>`).join('');

let shapes = 0;
const icon = (attributes = '', inner = '') =>
  `<svg width="16" height="16" ${attributes}><path d="M0 0L${++shapes} 9"/>${inner}</svg>`;

test('the buttons of a pager keep their ids, however many there are', async ({ clicksOn }) => {
  const pager = (count: number) => clicksOn(buttons(count, (n) => `Go to page ${n + 1}`));
  expect(await pager(1)).toEqual(['button "Go to page 2"']);
  expect(await pager(2)).toEqual(['button "Go to page 2"', 'button "Go to page 3"']);
  const many = await pager(30);
  expect([many.length, many[0], many.at(-1)]).toEqual([12, 'button "Go to page 2"', 'button "Go to page #"']);
  expect(await clicksOn('<div class="pagination"><button>2</button></div>')).toEqual(['button "2"']);
});

test('the keys of a keypad stay apart, and a count is blanked', async ({ clicksOn }) => {
  expect(await clicksOn(`${buttons(3, String)}<p><button>Clear (2)</button>`)).toEqual([
    'button "1"',
    'button "2"',
    'button "3"',
    'button "Clear (#)"',
  ]);
});

test('twins go by a mark of their own before their order', async ({ clicksOn }) => {
  const html = `<button id="billing">Edit</button><button data-testid="mail">Edit</button><button>Edit</button>
    <a href="/news?page=2">More</a><a href="/jobs">More</a>`;
  expect(await clicksOn(html)).toEqual([
    'button "Edit" [billing]',
    'button "Edit" [mail]',
    'button "Edit" (3)',
    'link "More" to /news',
    'link "More" to /jobs',
  ]);
});

test("a link's id has no query, and links that route by theirs stay apart", async ({ clicksOn }) => {
  const html = `<a href="/issues?q=&sort=oldest">Open</a> <a href="/doku.php?do=edit">Edit</a>
    <a href="/doku.php?do=admin">Admin</a> <a href="/?page=2#/posts?filter=new">Posts</a>`;
  expect(await clicksOn(html)).toEqual([
    'link "Open" to /issues',
    'link "Edit" to /doku.php',
    'link "Admin" to /doku.php',
    'link "Posts" to /#/posts',
  ]);
});

test('an icon is named by what the page says of it', async ({ clicksOn }) => {
  const html = `<style>.fa-trash::before { content: '\\f1f8' }</style>
    <button><span title="Print">${icon()}</span></button>
    <button>${icon('class="MuiSvgIcon-root css-1x2y3z" data-testid="DeleteIcon"')}</button>
    <button>${icon('class="svg octicon-bell"')}</button>
    <button><i class="fas fa-lg fa-trash"></i></button>
    <button>${icon('', '<use href="#pencil"/>')}</button>
    <a href="/settings?tab=1">${icon('class="icon-a8f3k2"')}</a>
    <div><span>Quantity</span><button>${icon()}</button></div>
    <button>${icon('class="icon-tool"')}</button><button>${icon('class="icon-tool"')}</button>`;
  expect(await clicksOn(html)).toEqual([
    'button "Print"',
    'button [DeleteIcon]',
    'button [octicon-bell]',
    'button [fa-trash]',
    'button [pencil]',
    'link to /settings',
    'button [beside Quantity]',
    expect.stringMatching(/^button with icon \w{4}$/),
    expect.stringMatching(/^button with icon \w{4}$/),
  ]);
});

test('widgets and actions bring their identity from the page, and a copy of a widget has only its id', async ({
  drive,
}) => {
  const { first } = await (await drive('<nav aria-label="Main"><button>Go</button></nav>'))();
  const identity = { role: 'button', name: 'Go', containers: [{ role: 'navigation', name: 'Main' }] };
  const widget = first.observation.state.find(({ role }) => role === 'button');
  expect([widget.identity, first.actions[0].identity]).toEqual([identity, identity]);
  const stored = JSON.parse(JSON.stringify(widget));
  expect([stored.identity, identityOf(stored)]).toEqual([undefined, identity]);
});
