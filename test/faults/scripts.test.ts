import { expect, test } from '@playwright/test';
import { transformSync } from 'esbuild';

import { relaxPolicy } from '../../src/instrument/scripts/policy.ts';
import { type PreparedScript, prepareDocument, prepareScript } from '../../src/instrument/scripts/prepare.ts';

const origin = 'http://127.0.0.1:1';

function selection(include: string[] = [], files: Record<string, string> = {}) {
  return { origin, include, fetchText: async (url: string) => files[new URL(url).pathname] };
}

function outcome(script: PreparedScript): string {
  if (script.status === 'left-out') return script.reason;
  if (script.status === 'unparsable') return `unparsable at ${script.place.start.line}`;
  return script.mutants.map(({ place }) => `${place.file}:${place.start.line}`).join(' ');
}

async function verdict(path: string, include: string[] = [], text = 'f()', files = {}, headers = {}) {
  return outcome(await prepareScript({ url: new URL(path, origin).href, text, headers }, selection(include, files)));
}

test('vendor code is left out by default', async () => {
  for (const path of [
    '/node_modules/a/b.js',
    '/js/vendor-1f.js',
    '/jquery-3.7.1.min.js',
    '/react-dom.production.min.js',
  ])
    expect(await verdict(path), path).toBe('vendor');
  expect(await verdict('/lib.js', [], '/*!\n * jQuery JavaScript Library v3.7.1\n */ f()')).toBe('vendor');
  expect(await verdict('http://127.0.0.1:2/app.js')).toBe('other-origin');
  expect(await verdict('/react-app.js?v=2', [], '// Needs React 18.2\nf()')).toBe('react-app.js:2');
});

test('globs pick scripts by their path', async () => {
  for (const glob of ['/js/*.js', 'js/**', '**/my app.js', '*.js'])
    expect(await verdict('/js/my app.js', [glob]), glob).toBe('js/my app.js:1');
  expect(await verdict('/lib/app.js', ['js/**'])).toBe('not-included');
  expect(await verdict('/vendor/a.js', ['vendor/*'])).toBe('vendor/a.js:1');
});

test('a source map picks the parts of a bundle', async () => {
  const map = JSON.stringify({
    version: 3,
    sources: ['webpack://app/./src/a.js', '../src/b.js', '../node_modules/c/c.js', '../d.js'],
    sourcesContent: ['a()', null, 'c()', 'd()'],
    ignoreList: [3],
    mappings: 'AAAA;ACAA;ACAA;ACAA',
  });
  const code = 'a()\nb()\nc()\nd()\n';
  const files = { '/js/all.map': map, '/src/b.js': 'b()' };
  const bundle = (...include: string[]) => verdict('/js/all.js', include, `${code}//# sourceMappingURL=all.map`, files);
  expect(await bundle()).toBe('src/a.js:1 src/b.js:1');
  expect(await bundle('js/all.js')).toBe('src/a.js:1 src/b.js:1');
  expect(await bundle('src/b.js', '**/c/*')).toBe('src/b.js:1 node_modules/c/c.js:1');
  // With no text of the original, the bundle's is shown.
  expect(await verdict('/js/all.js', [], code, { '/m': map }, { sourcemap: '/m' })).toBe('src/a.js:1 js/all.js:2');
});

test('a missing or broken source map is done without', async () => {
  for (const body of [undefined, '<!doctype html>', '{"sources":1}', 'null'])
    expect(await verdict('/a.js', [], 'f()\n//# sourceMappingURL=m', { '/m': body })).toBe('a.js:1');
});

test('a minified mutant is placed in its original', async () => {
  const text = 'export function isFew(count: number, most: number) {\n  return count < most;\n}';
  const { code } = transformSync(text, { loader: 'ts', minify: true, sourcemap: 'inline', sourcefile: 'few.ts' });
  const script = await prepareScript({ url: `${origin}/few.js`, text: code }, selection());
  expect(script.files).toEqual([{ path: 'few.ts', text }]);
  expect(script.mutants[0].place).toMatchObject({ start: { line: 2, column: 10 }, end: { line: 2, column: 22 } });
});

test('inline scripts are found, with the lines of their page', async () => {
  const text = `<script>a()</script>\r\n<script type=" Module ">\r\nawait b()</script>
    <script type="application/json">{}</script><script type="text/template">c()</script><script src="d.js">d()</script>
    <template><script>e()</script></template><!-- <script>f()</script> --><script nomodule>g()</script>
    <script>(</script>`;
  const { scripts, htmlFor } = await prepareDocument({ url: `${origin}/`, text }, selection());
  expect(scripts.map(outcome)).toEqual(['index.html:1', 'index.html:3', 'unparsable at 6']);
  const markup = (html: string) => html.match(/<\/?script|<!--|-->|\n|[^\0-~]/gi);
  expect(markup(htmlFor(() => 'measure'))).toEqual(markup(text));
});

test('only the integrity of scripts is taken off', async () => {
  const text = `<script src=a integrity="x"></script><link rel=modulepreload INTEGRITY=x><link rel=stylesheet integrity=y>
    <link rel=preload as=script integrity='x'><script type=importmap>{"integrity": {"a": "x"}}</script>`;
  const html = (await prepareDocument({ url: origin, text }, selection())).htmlFor(() => 'measure');
  expect(html.match(/integrity[^>]*/gi)).toEqual(['integrity=y', 'integrity": {}}</script']);
});

test('a policy is relaxed only where it lists scripts by hash', () => {
  const untouched = "default-src 'self'; script-src 'nonce-a'; style-src 'sha256-b'";
  expect(relaxPolicy(untouched)).toBe(untouched);
  expect(relaxPolicy("img-src 'none',default-src 'self' blob: 'sha256-a'; connect-src 'none';")).toBe(
    "img-src 'none',script-src-elem * 'unsafe-inline' blob:; default-src 'self' blob: 'sha256-a'; connect-src 'none'",
  );
});
