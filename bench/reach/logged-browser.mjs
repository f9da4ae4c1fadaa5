import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../../dist/src/browser/chromium/launch.js';

const FLAGS = "--enable-logging=stderr '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** The binary that guirip would start. Playwright tells no path for its headless shell, so the browser is asked. */
export async function browserBinary() {
  const browser = await launchBrowser(false, ['--enable-automation']);
  const session = await browser.newBrowserCDPSession();
  const commandLine = await session.send('Browser.getBrowserCommandLine').finally(() => browser.close());
  return commandLine.arguments[0];
}

/** A program that stands in for the browser. Each browser that it starts keeps a log, and reaches only loopback. */
export class LoggedBrowser {
  #logs;

  constructor(binary, folder) {
    this.#logs = join(folder, 'logs');
    this.program = join(folder, 'browser');
    mkdirSync(this.#logs);
    // Of all that the browser prints, a tool needs only the address to connect to.
    const log = `tee ${quoted(this.#logs)}/$$ | grep -a --line-buffered 'DevTools listening' >&2`;
    const script = `#!/usr/bin/env bash\nexec ${quoted(binary)} "$@" ${FLAGS} 2> >(${log})\n`;
    writeFileSync(this.program, script, { mode: 0o755 });
  }

  /** Gives a function that reads the logs as they are now. Reading them later takes no time from the tool. */
  mark() {
    const ends = readdirSync(this.#logs)
      .map((name) => join(this.#logs, name))
      .map((path) => [path, statSync(path).size]);
    return () => ends.map(([path, end]) => readFileSync(path).toString('latin1', 0, end)).join('\n');
  }
}
