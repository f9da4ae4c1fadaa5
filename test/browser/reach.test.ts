import { expect } from '@playwright/test';
import { test } from '../support/product.ts';
import { REACHABLE, SAY } from '../support/reachable.ts';

const accessTo = ({ actions }) => actions.find(({ action }) => action.widget?.endsWith('"Go"'))?.access;

for (const [where, html] of Object.entries(REACHABLE))
  test(`a control ${where} is open, and gets a real click`, async ({ drive }) => {
    const run = await drive(`<!doctype html>${SAY}${html}`);
    const role = html.includes('checkbox') ? 'checkbox' : 'button';
    const { texts, stuck, first } = await run({ gesture: 'click', widget: `${role} "Go"` });
    expect([accessTo(first), stuck, texts[1]?.[0]]).toEqual(['open', undefined, 'pressed']);
  });

const BUTTON = '<button style="position: absolute; top: 500px; left: 20px">Go</button>';
const LONG = '<div style="height: 3000px"></div>';

for (const [cover, html] of Object.entries({
  'a bar, on a page that does not scroll': '<div style="position: fixed; inset: 400px 0 0"></div>',
  'a backdrop': `${LONG}<div style="position: fixed; inset: 0"></div>`,
  'a fixed menu': `${LONG}<div style="position: fixed; top: 450px; left: 0; width: 200px; height: 200px"></div>`,
  'a menu that hangs from a bar': `<div style="position: sticky; top: 0; height: 40px; z-index: 1">
    <div style="position: absolute; width: 100%; height: 600px"></div></div>${LONG}`,
}))
  test(`a control under ${cover} is covered`, async ({ drive }) => {
    const { first } = await (await drive(`<!doctype html>${BUTTON}${html}`))();
    expect(accessTo(first)).toBe('covered');
  });
