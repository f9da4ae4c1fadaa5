import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { WebServer } from '../config/web-server.ts';
import { GuiripError } from '../model/errors.ts';
import { shortHash } from '../model/hash.ts';
import type { Checkout } from './checkout.ts';
import { type CommandSettings, RunningCommand } from './command.ts';
import { lastChange } from './files.ts';
import { answers, freePort, onPorts, type PlacedServer } from './ports.ts';

const START_MS = 60_000;
const ASK_EVERY_MS = 100;

const BUSY_PORT = /EADDRINUSE|address already in use|port \d+ is (already )?in use/i;
const OWN_PORT = 'Each build gets a port of its own: have "webServer.command" listen on $PORT.';

export interface BuildRequest {
  /** For messages, such as "the base". */
  name: string;
  commit: string;
  /** The files in which it differs from the commit. Without any, its build is kept. */
  changed: readonly string[];
  /** The untracked `.env` files, with their contents. */
  envFiles: Record<string, string>;
  /** Each with a `cwd` in the user's repository. */
  servers: readonly WebServer[];
  signal: AbortSignal;
  note(message: string): void;
  hideSecrets(text: string): string;
}

/** One build of the app in a checkout. Disposing of it stops its servers, and takes the `.env` files out again. */
export class LocalBuild implements AsyncDisposable {
  private readonly running: RunningCommand[] = [];

  constructor(
    readonly checkout: Checkout,
    private readonly request: BuildRequest,
  ) {}

  /** Gives the address of the last server, once all answer. */
  async start(): Promise<string> {
    const { request } = this;
    // A build may have a port written into it, so it gets the same again where it can.
    const earlier = (await this.stamp('ports')).split(',').map(Number);
    const ports: number[] = [];
    for (const index of request.servers.keys()) ports.push(await freePort(earlier[index]));
    const servers = onPorts(request.servers, ports);
    await this.prepare(servers);
    await this.setStamp('ports', String(ports));
    for (const server of servers) await this.serve(server);
    return servers.at(-1)?.url ?? '';
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.running.map((command) => command[Symbol.asyncDispose]()));
    await this.checkout.remove(Object.keys(this.request.envFiles));
  }

  private async prepare(servers: PlacedServer[]): Promise<void> {
    const { checkout } = this;
    const { name, commit, changed, envFiles, note } = this.request;
    const isKept = changed.length === 0;
    if (isKept && checkout.canRestore && (await this.stamp('built')) === (await this.keyOf(servers))) {
      note(`Using the build of ${name} from an earlier run.`);
      await checkout.restore();
      return checkout.write(envFiles);
    }
    note(`Building ${name}…`);
    await this.setStamp('built');
    await checkout.switchTo(commit);
    await checkout.copyIn(changed);
    await checkout.write(envFiles);
    await checkout.linkOuterPackages();
    // Even with the same lockfile: install scripts make code from the source.
    for (const server of servers) await this.runToEnd(server, 'install');
    for (const server of servers) await this.runToEnd(server, 'build');
    if (!isKept) return;
    await checkout.save(Object.keys(envFiles));
    await this.setStamp('built', await this.keyOf(servers));
  }

  /** Stands for all that a build is made from. */
  private async keyOf(servers: PlacedServer[]): Promise<string> {
    const { commit, envFiles } = this.request;
    const settings = JSON.stringify(servers.map(({ install, build, cwd, env }) => ({ install, build, cwd, env })));
    const variables = await this.checkout.source.variablesReadBy(commit, settings);
    const packages = await Promise.all((await this.checkout.outerPackages()).map(lastChange));
    return shortHash(JSON.stringify([commit, settings, envFiles, variables, packages, process.version]));
  }

  private async runToEnd(server: PlacedServer, key: 'install' | 'build'): Promise<void> {
    const line = server[key];
    if (!line) return;
    const command = this.run(line, this.settingsOf(server));
    const code = await command.exitCode;
    if (code !== 0)
      throw this.failure(command, `ended with exit code ${code}`, `Mend that, or "webServer.${key}" in the config.`);
  }

  private async serve(server: PlacedServer): Promise<void> {
    const { url, port, timeout = START_MS } = server;
    const { cwd, env } = this.settingsOf(server);
    const command = this.run(server.command, { cwd, env: { ...env, PORT: String(port) } });
    const end = performance.now() + timeout;
    while (!(await answers(url))) {
      if (command.hasEnded) {
        const isBusy = command.lastLines.some((line) => BUSY_PORT.test(line));
        const advice = isBusy ? `Its port is busy. ${OWN_PORT}` : 'Give a "webServer.command" that keeps serving.';
        throw this.failure(command, `ended with exit code ${await command.exitCode} before it answered`, advice);
      }
      if (performance.now() > end)
        throw this.failure(
          command,
          `did not answer at ${url} within ${timeout / 1000} s`,
          `${OWN_PORT} If it needs longer, raise "webServer.timeout".`,
        );
      await pause(ASK_EVERY_MS);
    }
  }

  private run(line: string, settings: CommandSettings): RunningCommand {
    const { signal } = this.request;
    signal.throwIfAborted();
    const command = new RunningCommand(line, settings);
    this.running.push(command);
    signal.addEventListener('abort', () => void command[Symbol.asyncDispose]());
    return command;
  }

  private settingsOf({ cwd = '', env = {} }: PlacedServer): CommandSettings {
    const own = this.checkout.mirrorOf(cwd);
    if (existsSync(own)) return { cwd: own, env };
    throw new GuiripError(
      'bad-target',
      `There is no ${cwd} in ${this.request.name}. Correct "webServer.cwd", or give another --base.`,
    );
  }

  private failure(command: RunningCommand, problem: string, advice: string): unknown {
    const { name, signal, hideSecrets } = this.request;
    const lines = [
      `In ${name}, "${command.line}" ${problem}.`,
      ...command.lastLines.map((line) => `  ${line}`),
      advice,
    ];
    return (
      signal.reason ??
      new GuiripError('bad-target', hideSecrets(lines.join('\n').replaceAll(this.checkout.mirrorOf('/'), '')))
    );
  }

  /** What a stage was last done for. */
  private async stamp(stage: string): Promise<string> {
    const path = join(this.checkout.folder, stage);
    return existsSync(path) ? readFile(path, 'utf8') : '';
  }

  private setStamp(stage: string, value?: string): Promise<void> {
    const path = join(this.checkout.folder, stage);
    return value === undefined ? rm(path, { force: true }) : writeFile(path, value);
  }
}
