// Compiles the source into dist/, bundles the page agent and the report's client, and writes the config's schema.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';
import { z } from 'zod';

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')], { stdio: 'inherit' });
buildSync({
  entryPoints: ['src/page/main.ts'],
  outfile: 'dist/page-agent.js',
  bundle: true,
  minify: true,
  target: 'chrome130',
});
buildSync({
  entryPoints: ['src/report/html/main.tsx', 'src/report/html/styles/all.css'].map((path) => ({
    in: path,
    out: 'report',
  })),
  outdir: 'dist',
  bundle: true,
  minify: true,
  // A report is opened in whichever browser its reader has.
  target: ['chrome123', 'firefox120', 'safari17.5'],
});
chmodSync('dist/src/cli/main.js', 0o755);
buildSync({
  entryPoints: ['src/faults/instrument/runtime/main.ts'],
  outfile: 'dist/mutant-runtime.js',
  bundle: true,
  minify: true,
  target: 'chrome130',
});
const { configSchema } = await import('../dist/src/model/config.js');
const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
writeFileSync('dist/config.schema.json', `${JSON.stringify(schema, null, 2)}\n`);
