// The apps, each as a site whose own functions have probes, with the number of those `functions`.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { ADMIN_SOURCE, adminSite } from '../admin.mjs';
import { siteOf } from '../subjects.mjs';
import { FunctionProbes, PRELUDE } from './probes.mjs';

const TINYMCE_SCRIPTS = [
  'tinymce.js',
  'themes/silver/theme.js',
  'models/dom/model.js',
  ...['lists', 'link', 'table', 'code'].map((name) => `plugins/${name}/plugin.js`),
];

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
  const site = await adminSite({
    banner: { js: PRELUDE },
    plugins: [{ name: 'probes', setup: ({ onLoad }) => onLoad({ filter: /admin.[\w-]+\.jsx?$/ }, withProbes) }],
  });
  return { ...site, functions: probes.count };
}

export const APPS = {
  tinymce: () => published('TinyMCE', TINYMCE_SCRIPTS),
  jsoneditor: () => published('JSONEditor', ['dist/jsoneditor.js']),
  admin,
};
