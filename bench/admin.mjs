import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { installed } from './cache.mjs';
import { scratchFolder } from './command.mjs';

export const ADMIN_SOURCE = fileURLToPath(new URL('admin', import.meta.url));
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Library</title>
<body style="margin: 0"><div id="root"></div><script src="main.js"></script>`;
const PACKAGES = {
  '@mui/icons-material': '7.3.1',
  '@mui/material': '7.3.1',
  'ra-data-fakerest': '5.15.5',
  react: '19.0.9',
  'react-admin': '5.15.7',
  'react-dom': '19.0.9',
};

/** The admin app as a site, bundled with these further options of esbuild's. */
export async function adminSite(options) {
  const { outputFiles } = await build({
    entryPoints: [join(ADMIN_SOURCE, 'main.jsx')],
    bundle: true,
    minify: true,
    jsx: 'automatic',
    // The repository's own would make it Preact's JSX.
    tsconfigRaw: {},
    write: false,
    outdir: ADMIN_SOURCE,
    nodePaths: [installed('admin', PACKAGES)],
    ...options,
  });
  const texts = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
  return { folder: scratchFolder(), entry: 'index.html', texts: { ...texts, 'index.html': PAGE } };
}
