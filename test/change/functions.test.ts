import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { maxBy } from 'es-toolkit';
import { buildSync, transformSync } from 'esbuild';
import fc from 'fast-check';
import { withProbes } from '../../src/instrument/probe-points.ts';
import { PROBE_MARKS } from '../../src/model/change.ts';
import { AWKWARD_PROGRAMS, program, SETUP } from '../faults/programs.ts';
import { instrumented, pasted, run } from '../faults/run.ts';
import { compared } from './builds.ts';

const SHOP = `(() => {
  const rowsOf = () => read('rows');
  const columnsOf = () => read('columns');
  function total(items, rate) {
    let sum = 0;
    for (const { price, count } of items) if (count > 0) sum += price * count;
    return sum * (1 + rate);
  }
  const commands = { pasteRow: () => paste(rowsOf), pasteColumn: () => paste(columnsOf), bill: (items) => total(items, 0.2) };
  menu.add({ label: 'Paste a row', command: 'pasteRow' });
  menu.add({ icon: 'gear', size: 2, wide: true, group: 4, order: 9, hidden: false, label: 'Settings' });
  window.shop = { commands, rowsOf, columnsOf };
})()`;

const renamed = (code) => transformSync(code, { minifyIdentifiers: true, minifyWhitespace: true }).code;

for (const [what, from, to, name] of [
  ['an operator', 'count > 0', 'count >= 0', 'total'],
  ['a number', '0.2', '0.3', 'bill'],
  ['a string', "'rows'", "'lines'", 'rowsOf'],
  ['a local variable in place of another', 'price * count', 'price * rate', 'total'],
  ['an outer function in place of one of the same shape', 'paste(rowsOf)', 'paste(columnsOf)', 'pasteRow'],
])
  test(`${what} changes its own function and no other, also where all variables have other names`, async () => {
    const changed = SHOP.replace(from, to);
    expect((await compared(SHOP, changed)).names).toEqual([name]);
    expect((await compared(SHOP, renamed(changed))).changes).toHaveLength(1);
  });

test('other names, quotes, braces and order are no change', async () => {
  expect((await compared(SHOP, `${renamed(SHOP)};void 0;`)).changes).toEqual([]);
  const [a, b] = ['a = (x) => { if (x) { return !0 } }', 'b = function (y) { return y["n"] + `s` + void 0 }'];
  const respelled = {
    'b.js': "b = function (z) { return z.n + 's' + undefined }",
    'a.js': 'a = (x) => { if (x) return true }',
  };
  expect((await compared({ 'one.js': a, 'two.js': b }, respelled)).changes).toEqual([]);
});

test('a mutant of a program is a change, and a renamed program is none', async () => {
  await fc.assert(
    // A mutant's loop may not end.
    fc.asyncProperty(
      program.filter((body) => !body.includes('for (')),
      fc.nat(),
      async (body, pick) => {
        const source = `(function (a, b, c, o) { ${body} })()`;
        const other = source.replace(/\b[abc]\b/g, (name) => `${name}${name}`);
        expect((await compared(source, other)).changes).toEqual([]);
        const { mutants } = instrumented(source);
        const mutated = pasted(source, mutants[pick % mutants.length]);
        const called = (text) => run(SETUP, text.replace(/\(\)$/, '(a, b, c, o)')).logged;
        fc.pre(String(called(source)) !== String(called(mutated)));
        expect((await compared(source, mutated)).changes.length, mutated).toBeGreaterThan(0);
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test('a minifier changes few functions of a library, and does not hide a changed string', async () => {
  const library = readFileSync('node_modules/acorn/dist/acorn.js', 'utf8');
  const minified = transformSync(library.replace('"Unterminated comment"', '"Open comment"'), { minify: true }).code;
  const { names, functionKeys } = await compared(library, minified);
  expect(names).toContain('skipBlockComment');
  expect(names.length).toBeLessThan(functionKeys.size * 0.05);
});

test('chunks with new hashes are no change, and a source map tells where a change was written', async () => {
  const built = (rate, name) => {
    const { outputFiles } = buildSync({
      stdin: {
        contents: `// Taxes\nfunction taxOf(net) {\n  return net * ${rate};\n}\nwindow.tax = [taxOf, () => import('./${name}.js')];`,
        sourcefile: 'src/tax.js',
      },
      ...{
        bundle: true,
        minify: true,
        sourcemap: true,
        format: 'esm',
        external: ['./*'],
        outfile: 'app.js',
        write: false,
      },
    });
    return Object.fromEntries(outputFiles.map(({ path, text }) => [path.split('/').at(-1), text]));
  };
  const { changes } = await compared(built(2, 'report-DiwrgTda'), built(3, 'report-B_k9ZQ1x'));
  expect(changes).toMatchObject([{ kind: 'function', name: 'taxOf', file: 'src/tax.js', line: 3, column: 16 }]);
});

test('an inline script has its line in the page, and its nonce and the address of its server are no change', async () => {
  const page = (side, token, words) => ({
    'index.html': `<p>Hi\n<script>const config = { token: '${token}', api: 'http://${side}.test:81/api' };\nfunction greet() { return '${words}' }</script>`,
  });
  const { changes } = await compared(
    page('golden', 'k8Jq2_mZxLp-Qw7Rab', 'Hi'),
    page('candidate', 'Zp-aTt_3nB5cVv1Y_xy', 'Ho'),
  );
  expect(changes).toMatchObject([{ name: 'greet', file: 'index.html', line: 3 }]);
});

test('a number in minified code is a change, and one that a server writes into a page is none', async () => {
  expect((await compared('t.itemsPerPageDefault=10', 't.itemsPerPageDefault=20')).changes).toHaveLength(1);
  expect((await compared("get('/api/v1/customers/list')", "get('/api/v2/customers/list')")).changes).toHaveLength(1);
  const page = (time) => ({ 'index.html': `<script>window.took = ${time}; function show() {}</script>` });
  expect((await compared(page(37), page(112))).changes).toEqual([]);
});

test('a rule is reached by its selector without what holds only for a moment', async () => {
  const sheet = (top) => ({
    'a.css': String.raw`a:focus:not(:focus-visible), .md\:hover\:x:hover, ::selection { top: ${top} }`,
  });
  const { selectors } = await compared(sheet(1), sheet(2));
  expect(selectors.map(({ selector }) => selector)).toEqual(['a', String.raw`.md\:hover\:x`, '*']);
});

test('the label beside a command is a better hint at its function than any other', async () => {
  const [{ hints }] = (await compared(SHOP, SHOP.replace('paste(rowsOf)', 'paste(columnsOf)'))).targets;
  expect(maxBy([...hints], ([, weight]) => weight)[0]).toBe('paste row');
  expect(hints.get('paste row')).toBeGreaterThan(2 * hints.get('setting'));
});

test('a style rule is changed by a declaration, and not by a minifier that merges it', async () => {
  const sheet = (width) =>
    `.a { color: red } .b { color: red }\n@media (max-width: 600px) {\n .menu:hover::after { width: ${width} } }`;
  const minified = transformSync(sheet('0.5em'), { loader: 'css', minify: true }).code;
  expect((await compared({ 'a.css': sheet('0.5em') }, { 'b.css': minified })).changes).toEqual([]);
  const { changes, selectors } = await compared({ 'a.css': sheet('1em') }, { 'a.css': sheet('2em') });
  expect(changes).toMatchObject([{ kind: 'style', name: '.menu:hover::after', line: 3 }]);
  expect(selectors).toMatchObject([{ selector: '.menu', media: ['(max-width: 600px)'] }]);
});

/** What the program logs as it is, with probes where nothing hears them, and with probes that are heard. */
async function logsWithProbes(source) {
  // Nearly every statement differs, and so gets a probe.
  const { probes } = await compared(source, source.replace(/\blog\b/g, 'other'));
  const probed = withProbes(source, [...probes.golden.values()].flat());
  expect(probed).toContain(PROBE_MARKS);
  return [[source], [probed], [`Object.defineProperty(globalThis, '${PROBE_MARKS}', { value: [] })`, probed]].map(
    (scripts) => run(SETUP, ...scripts).logged,
  );
}

test('probes change nothing that a program does', async () => {
  const afterLineBreaks =
    'var f = () => [log][0].length++\n(log)(f()); var g = () => () => { log(2) } // end\n[1].map(g())';
  for (const source of [afterLineBreaks, ...AWKWARD_PROGRAMS, ...fc.sample(program, { seed: 1, numRuns: 60 })]) {
    const [plain, ...probed] = await logsWithProbes(source);
    expect(probed, source).toEqual([plain, plain]);
  }
});
