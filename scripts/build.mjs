// Compiles the source into dist/, bundles the code that runs in browsers, and writes the notices and the config's schema.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';
import { z } from 'zod';
import { noticesFor } from './notices.mjs';

rmSync('dist', { recursive: true, force: true });
// Types are checked by `npm run lint`.
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '--noCheck'], { stdio: 'inherit' });
const bundle = (target, entries) =>
  buildSync({
    entryPoints: Object.entries(entries).map(([path, out]) => ({ in: path, out })),
    outdir: 'dist',
    bundle: true,
    minify: true,
    charset: 'utf8',
    target,
    metafile: true,
  }).metafile;
const agents = bundle('chrome130', {
  'src/page/main.ts': 'page-agent',
  'src/page/sockets/worker.ts': 'worker-agent',
  'src/instrument/runtime/main.ts': 'mutant-runtime',
});
// A report is opened in whichever browser its reader has.
const reports = bundle(['chrome123', 'firefox120', 'safari17.5'], {
  'src/report/html/main.tsx': 'report',
  'src/report/html/styles/all.css': 'report',
  'src/report/html/study/main.tsx': 'study',
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor([agents, reports]));
chmodSync('dist/src/cli/main.js', 0o755);
const { configSchema } = await import('../dist/src/config/schema.js');
const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
writeFileSync('dist/config.schema.json', `${JSON.stringify(schema, null, 2)}\n`);
