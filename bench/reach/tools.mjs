// A tool is a function that tests an app for some seconds, and gives the number of its steps.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { installed } from '../cache.mjs';

const CHECK = fileURLToPath(new URL('check.mjs', import.meta.url));
const BOMBADIL = { '@antithesishq/bombadil': '0.7.0' };
const HUNG_AFTER_SECONDS = 120;

async function run(command, args, env, seconds) {
  const timeout = (seconds + HUNG_AFTER_SECONDS) * 1000;
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'], timeout });
  const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { output, errors, code };
}

/** `root` is the folder of a built guirip. */
export function guirip(root) {
  return async ({ urls, seconds, seed, browser }) => {
    const args = [CHECK, root, ...urls, seconds, seed];
    const { output, errors, code } = await run(process.execPath, args, { GUIRIP_BROWSER: browser }, seconds);
    if (code !== 0) throw new Error(`The guirip in ${root} failed:\n${errors}`);
    process.stderr.write(errors);
    return Number(output);
  };
}

/** Each line of a trace is a state, and each state but the first follows an action. */
function actionsIn(trace) {
  const lines = existsSync(trace) ? readFileSync(trace, 'utf8').split('\n').filter(Boolean) : [];
  return Math.max(lines.length - 1, 0);
}

/** With its default actions and properties. Where it stops early it is started again, so that it gets all its time. */
export function bombadil() {
  const name = `bombadil-${process.platform}-${process.arch}`;
  const binary = join(installed('bombadil', BOMBADIL), '@antithesishq/bombadil/binaries', name);
  const flags = ['--headless', '--no-sandbox', '--width=1280', '--height=720'];
  return async ({ urls: [url], seconds, browser, folder }) => {
    const end = performance.now() + seconds * 1000;
    let steps = 0;
    for (let left = seconds; left > 0; left = Math.floor((end - performance.now()) / 1000)) {
      const out = mkdtempSync(join(folder, 'bombadil-'));
      const args = ['browser', 'test', url, ...flags, `--time-limit=${left}s`, `--output-path=${out}`];
      const { errors } = await run(binary, args, { CHROME: browser, TMPDIR: out }, left);
      steps += actionsIn(join(out, 'trace.jsonl'));
      if (steps === 0) throw new Error(`Bombadil took no step:\n${errors}`);
      if (performance.now() < end) console.error(`Bombadil stopped early: ${errors.trim().split('\n').at(-1)}`);
    }
    return steps;
  };
}
