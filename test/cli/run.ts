import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { test } from '@playwright/test';

const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

/** Starts the built command in the test's own folder. The line is split at its spaces. */
export function start(line: string, env: NodeJS.ProcessEnv = {}) {
  return spawn(process.execPath, [MAIN, ...line.split(' ').filter(Boolean)], {
    cwd: test.info().outputPath(),
    env: { ...process.env, ...env },
  });
}

export async function guirip(line: string, env: NodeJS.ProcessEnv = {}) {
  const child = start(line, env);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr, json: line.includes('--json') ? JSON.parse(stdout) : undefined };
}

export async function write(path: string, content: string) {
  await mkdir(dirname(test.info().outputPath(path)), { recursive: true });
  await writeFile(test.info().outputPath(path), content);
}

/** The texts of all files under a folder of the test's, by their paths from there. */
export async function filesIn(folder: string) {
  const root = test.info().outputPath(folder);
  const entries = (await readdir(root, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(
    await Promise.all(paths.map(async (path) => [relative(root, path), await readFile(path, 'utf8')])),
  );
}
