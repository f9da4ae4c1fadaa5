import { expect } from '@playwright/test';
import { test } from '../support/product.ts';

const FORM = `<h1>Customer</h1><a href="#help" id="help">Help</a>
  <input aria-label="Mail" onkeydown="event.key === 'Tab' && out.append('.')"><input aria-label="Phone" id="phone"><input aria-label="Town">
  <button onclick="FAULTY ? null.x : 0">Print</button><button onclick="sum.textContent = FAULTY ? 13 : 12">Add</button>
  <p id="sum">0</p><p id="out"></p>`;

test('a new field is one finding although Tab stops at it, and comes after a crash and a wrong value', async ({
  compare,
}) => {
  const suite = { rows: [['press Tab in textbox "Mail"'], ['Add'], ['Print']] };
  const { findings } = await compare(`${FORM}<script>FAULTY || phone.remove()</script>`, {
    criterion: undefined,
    suite,
  });
  expect(findings.map(({ title, isMinor }) => [title, isMinor])).toEqual([
    [expect.stringMatching(/^On "Customer" at \/, after click button "Print": exception: TypeError/), undefined],
    ['On "Customer" at /, after click button "Add": text: expected "12", got "13"', undefined],
    ['On "Customer" at /, on loading: unexpected textbox "Phone"', true],
  ]);
});

test('a new label is minor, and a wrong count in a label or another outcome is not', async ({ compare }) => {
  const html = `<a href="#a" id="link">Reports</a><button onclick="textContent = 'Count ' + (FAULTY ? 2 : 1)">Count 0</button>
    <button onclick="out.textContent = FAULTY ? 'Lost' : 'Saved'">Save</button><p id="out"></p>
    <script>if (FAULTY) link.textContent = 'Insights'</script>`;
  const { findings } = await compare(html);
  expect(findings.map(({ differences: [{ actual }], isMinor }) => [actual, isMinor])).toEqual([
    ['Count 2', undefined],
    ['Lost', undefined],
    ['Insights', true],
  ]);
});
