// Compiles the source into dist/, and bundles the code that runs inside the page.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')], { stdio: 'inherit' });
buildSync({
  entryPoints: ['src/page/main.ts'],
  outfile: 'dist/page-agent.js',
  bundle: true,
  minify: true,
  target: 'chrome130',
});
chmodSync('dist/src/cli/main.js', 0o755);
