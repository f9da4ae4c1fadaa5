// What the benchmarks fetch or build on first use. It is large and only measured, so it is no dependency.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const CACHE = resolve('node_modules', '.cache', 'guirip-bench');
const QUIET = ['--no-audit', '--no-fund', '--ignore-scripts', '--loglevel=error'];

/** The folder gets its name only when it is full, so an interrupted download is made again. */
function cached(name, fill) {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  console.error(`Preparing ${folder}`);
  const cwd = `${folder}.partial`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  fill(cwd, (command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' }).trim());
  renameSync(cwd, folder);
  return folder;
}

/** The folder of a published package, without its dependencies. */
export function unpacked(release) {
  const folder = cached(release, (_, run) => run('tar', 'xzf', run('npm', 'pack', '--silent', release)));
  return join(folder, 'package');
}

/** A `node_modules` folder with these dependencies and theirs. */
export function installed(name, dependencies) {
  const manifest = JSON.stringify({ private: true, dependencies });
  const folder = cached(`${name}-${createHash('sha256').update(manifest).digest('hex').slice(0, 8)}`, (cwd, run) => {
    writeFileSync(join(cwd, 'package.json'), manifest);
    run('npm', 'install', ...QUIET);
  });
  return join(folder, 'node_modules');
}

/** The folder of guirip as it was at a commit of this repository, built. */
export function builtCommit(commit) {
  return cached(`guirip-${commit}`, (cwd, run) => {
    execFileSync('git', ['archive', '--output', join(cwd, 'source.tar'), commit]);
    run('tar', 'xf', 'source.tar');
    run('npm', 'ci', '--include=dev', ...QUIET);
    run('npm', 'run', 'build');
  });
}
