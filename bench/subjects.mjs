import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** The folder of a published package. Subjects are large and only measured, so they are no dependencies. */
export function unpacked(release) {
  const cwd = join('node_modules', '.cache', 'guirip-subjects', release);
  if (!existsSync(join(cwd, 'package'))) {
    mkdirSync(cwd, { recursive: true });
    const tarball = execFileSync('npm', ['pack', '--silent', release], { cwd, encoding: 'utf8' }).trim();
    execFileSync('tar', ['xzf', tarball], { cwd });
  }
  return join(cwd, 'package');
}
