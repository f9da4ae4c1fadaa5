// The apps, each as a site whose own functions have probes, with the number of those `functions`.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transformSync } from 'esbuild';
import { installed } from '../cache.mjs';
import { scratchFolder } from '../command.mjs';
import { siteOf } from '../subjects.mjs';
import { FunctionProbes, PRELUDE } from './probes.mjs';

const TINYMCE_SCRIPTS = [
  'tinymce.js',
  'themes/silver/theme.js',
  'models/dom/model.js',
  ...['lists', 'link', 'table', 'code'].map((name) => `plugins/${name}/plugin.js`),
];

const ADMIN_SOURCE = fileURLToPath(new URL('../admin', import.meta.url));
const ADMIN_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Library</title>
<body style="margin: 0"><div id="root"></div><script src="main.js"></script>`;
const ADMIN_PACKAGES = {
  '@mui/icons-material': '7.3.1',
  '@mui/material': '7.3.1',
  'ra-data-fakerest': '5.15.5',
  react: '19.0.9',
  'react-admin': '5.15.7',
  'react-dom': '19.0.9',
};

function published(name, scripts) {
  const site = siteOf(name);
  const probes = new FunctionProbes();
  for (const path of scripts)
    site.texts[path] = PRELUDE + probes.insertInto(readFileSync(join(site.folder, path), 'utf8'));
  return { ...site, functions: probes.count };
}

/** Only the functions in bench/admin get probes, and none of React, MUI or react-admin. */
async function admin() {
  const probes = new FunctionProbes();
  const withProbes = ({ path }) => {
    if (dirname(path) !== ADMIN_SOURCE) return undefined;
    const { code } = transformSync(readFileSync(path, 'utf8'), { loader: 'jsx', jsx: 'automatic' });
    return { contents: probes.insertInto(code) };
  };
  const { outputFiles } = await build({
    entryPoints: [join(ADMIN_SOURCE, 'main.jsx')],
    bundle: true,
    minify: true,
    write: false,
    banner: { js: PRELUDE },
    nodePaths: [installed('admin', ADMIN_PACKAGES)],
    plugins: [{ name: 'probes', setup: ({ onLoad }) => onLoad({ filter: /admin.[\w-]+\.jsx?$/ }, withProbes) }],
  });
  const texts = { 'index.html': ADMIN_PAGE, 'main.js': outputFiles[0].text };
  return { folder: scratchFolder(), entry: 'index.html', texts, functions: probes.count };
}

export const APPS = {
  tinymce: () => published('TinyMCE', TINYMCE_SCRIPTS),
  jsoneditor: () => published('JSONEditor', ['dist/jsoneditor.js']),
  admin,
};
