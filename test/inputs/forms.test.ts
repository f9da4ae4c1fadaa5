import { expect } from '@playwright/test';
import { check, generate, record, replay } from '../../src/index.ts';
import { assignmentIn } from '../../src/model/fields.ts';
import { write } from '../cli/run.ts';
import { NO_KEYS, test, UNHURRIED } from '../support/product.ts';

const form = (fields, result) => `<form id="f">${fields}<button>Send</button></form><p id="out"></p>
  <script>f.onsubmit = (event) => { event.preventDefault(); out.textContent = ${result} }</script>`;

/** The default plan's rows of values alone, which spares these tests its pairs of events. */
const withValues = test.extend({
  sendValues: ({ serve, ripped }, use) =>
    use(async (html, options = {}) => {
      const model = await ripped(html, {}, html.includes('<form') ? NO_KEYS : {});
      const rows = generate(model, options).rows.filter((row) => row.some(assignmentIn));
      const [golden, faulty] = [await serve(html), await serve(html, {}, true)];
      const { recording } = await record(golden.url, { ...UNHURRIED, ...options, model, suite: { rows } });
      const result = await replay(faulty.url, recording, { ...UNHURRIED, ...options, golden: golden.url });
      const typed = (label) =>
        recording.tests.flatMap(({ steps }) =>
          steps.filter(({ widget }) => widget?.includes(label)).map(({ value }) => value ?? ''),
        );
      return { ...result, typed, found: result.findings.map(({ steps }) => steps.map(({ label }) => label)) };
    }),
});

test('a field gets its blocks from its type and its limits', async ({ ripped }) => {
  const { events } = await ripped(
    `<form>
    <label>Seats <input type="number" min="2" max="9" step="2" required></label>
    <label>Day <input type="date" min="2025-06-16"></label>
    <label>Code <input pattern="[A-Z]+" minlength="2" maxlength="4"></label>
    <label>Mail <input type="email"></label>
    <label>Note <input></label>
    <label>Rate <input type="number" min="0" step="ANY"></label>
    <label>List <input pattern="([a-z]+(\\.[a-z]+)*(\\x20[a-z]+)+,?)+" maxlength="1000"></label>
    <label>Secret <input type="password"></label>
    <label><input type="checkbox" required> I agree</label></form>`,
    {},
    NO_KEYS,
  );
  const blocks = events.flatMap(({ input }) =>
    input ? `${input.field}: ${input.blocks.join()} / ${input.invalid.join()}${input.freeText ? ' / free' : ''}` : [],
  );
  expect(blocks).toEqual([
    'Seats: min,max / below min,above max,off step,empty',
    'Day: min,leap day,empty / below min',
    'Code: shortest,longest,empty / too short,malformed',
    'Mail: unusual,empty / malformed',
    'Note: empty /  / free',
    'Rate: min,fraction,large,empty / below min',
    'List: empty / malformed',
    'I agree:  / unchecked',
  ]);
});

withValues('a fault at a boundary is found, with the other fields back at their base', async ({ sendValues }) => {
  const { found, typed, coverage } = await sendValues(
    form(
      `<label>Seats <input id="seats" type="number" min="2" max="9" step="2" required></label>
       <label>Day <input type="date" min="2025-06-16" max="2025-12-31" required></label>`,
      `FAULTY && seats.value > 7 ? 'Full' : 'Booked'`,
    ),
  );
  expect(found).toEqual([
    ['type "8" into spinbutton "Seats"', 'type "2025-07-16" into textbox "Day"', 'click button "Send"'],
  ]);
  expect(typed('Seats')).toEqual(expect.arrayContaining(['2', '8', '0', '10', '3', '']));
  expect(typed('Day')).toEqual(expect.arrayContaining(['2025-06-15', '2025-06-16', '2025-12-31', '2026-01-01']));
  expect(coverage.blocks).toEqual({ covered: 11, total: 11, infeasible: 0 });
});

withValues('an editable cell gets odd texts, and is left after each', async ({ sendValues }) => {
  const { found, typed } = await sendValues(
    `<div contenteditable aria-label="Cell" onblur="if (FAULTY && /^0\\d/.test(innerText)) innerText = +innerText">a</div>
     <a href="#end">End</a>`,
  );
  expect(found).toEqual([['type "007" into textbox "Cell"', 'press Tab in textbox "Cell"']]);
  expect(typed('Cell')).toEqual(expect.arrayContaining(['   ', '1e3', 'null', '']));
});

withValues("the config's values replace the page's, and a date counts from the page's day", async ({ sendValues }) => {
  const { typed } = await sendValues(
    form('<label>Coupon * <input></label><label>Until <input type="date"></label>', `'Sent'`),
    { fields: { coupon: { blocks: ['SPRING', '007'], invalid: ['x'] }, Until: 'today + 1 month' } },
  );
  expect(new Set(typed('Coupon'))).toEqual(new Set(['SPRING', '007', 'x']));
  expect(new Set(typed('Until'))).toEqual(new Set(['2025-07-16']));
});

test('a field or an option that the page lacks is refused, with the nearest', async ({ compare }) => {
  const html = form('<label>Size <select><option>Small<option>Large</select></label>', `'Sent'`);
  await expect(compare(html, { fields: { Sise: 'Small' } })).rejects.toThrow(/"Sise"\. The nearest is "Size"/);
  await expect(compare(html, { fields: { Size: 'Lage' } })).rejects.toThrow(
    /cannot be "Lage"\. The nearest is "Large"/,
  );
});

test("a table's expected results are read in the locale, and need no golden build", async ({ serve }) => {
  const html = form(
    '<label>Netto <input id="net" type="number"></label>',
    `'Brutto: ' + (net.value * (FAULTY ? 1.18 : 1.19)).toLocaleString('de-DE', { style: 'currency', currency: 'EUR' })`,
  );
  await write('rows.csv', 'Netto;expect: Brutto;requirements\n1000;"1.190,00 €";VAT\n0;0;Zero\n');
  const options = {
    ...UNHURRIED,
    ...NO_KEYS,
    criterion: 'events',
    page: { locale: 'de-DE' },
    forms: [{ file: test.info().outputPath('rows.csv'), submit: 'Send' }],
  };
  const outcome = async (isFaulty) => {
    const { result } = await check((await serve(html, {}, isFaulty)).url, undefined, options);
    return [result.findings.map(({ summary }) => summary), result.traceability.requirements.map((one) => one.result)];
  };
  expect(await outcome(false)).toEqual([[], ['passed', 'passed']]);
  expect(await outcome(true)).toEqual([
    ['result of "Brutto": expected "1.190,00 €", got "1.180,00 €"'],
    ['failed', 'passed'],
  ]);
});

test('a simulator that throws is named, with its inputs', async ({ compare }) => {
  await write('rows.yaml', 'partitions: { Net: [5] }');
  await write('simulator.mjs', 'export default () => { throw new Error("no rate") }');
  const [file, simulator] = ['rows.yaml', 'simulator.mjs'].map((name) => test.info().outputPath(name));
  await expect(compare(form('<label>Net <input></label>', 1), { forms: [{ file, simulator }] })).rejects.toThrow(
    /^For \{"Net":"5"\}, the simulator .* threw "Error: no rate"/,
  );
});

test('a table tells like radio groups and labels apart, and leaves other fields alone', async ({ serve }) => {
  const radios = (name) => `<fieldset><legend>${name}</legend>
    <label><input type="radio" name="${name}" value="Yes"> Yes</label>
    <label><input type="radio" name="${name}" value="No" checked> No</label></fieldset>`;
  const html = form(
    `${radios('Pets')}${radios('Kids')}<label>Size (ft) <input name="ft"></label><label>Size (in) <input name="in"></label>
     <label>Extra <input name="extra"></label><label>Kind <select onchange="more.hidden = value === 'A+'"><option>A+<option>A-</select></label>
     <label id="more" hidden>Years <input name="years"></label>`,
    `'Sent: ' + [...new FormData(f).values()].join('/')`,
  );
  await write(
    'rows.csv',
    'Pets,Kids,Size (ft),Size (in),Kind,Years,expect: Sent\nNo,Yes,6,5,A+,9,No/Yes/6/5//\nYes,No,5,6,A-,9,Yes/No/5/6//9',
  );
  const forms = [{ file: test.info().outputPath('rows.csv') }];
  const { result } = await check((await serve(html)).url, undefined, {
    ...UNHURRIED,
    ...NO_KEYS,
    criterion: 'events',
    forms,
  });
  expect([result.findings, result.traceability.tests.map((one) => one.result)]).toEqual([[], ['passed', 'passed']]);
});
