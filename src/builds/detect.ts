import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { WebServer } from '../config/web-server.ts';
import { GuiripError } from '../model/errors.ts';
import { readText } from '../store/disk.ts';

/** By lockfile: the package manager, and how it installs just what that says. */
const MANAGERS: Record<string, [string, string]> = {
  'pnpm-lock.yaml': ['pnpm', 'pnpm install --frozen-lockfile'],
  'yarn.lock': ['yarn', 'yarn install --frozen-lockfile'],
  'bun.lock': ['bun', 'bun install --frozen-lockfile'],
  'bun.lockb': ['bun', 'bun install --frozen-lockfile'],
  'package-lock.json': ['npm', 'npm ci --include=dev'],
  'npm-shrinkwrap.json': ['npm', 'npm ci --include=dev'],
};

const SERVING_SCRIPTS = ['preview', 'start', 'serve', 'dev'];

/** What a script's last program needs to listen on a given port of this machine alone. Any other is left to read `PORT`. */
const LISTENING: [RegExp, string][] = [
  [/^vite\b/, '--host 127.0.0.1 --port $PORT --strictPort'],
  [/^next\b/, '--hostname 127.0.0.1 --port $PORT'],
  [
    /^(astro|ng|parcel|rsbuild|vue-cli-service|webpack(-dev-server)?|gatsby|docusaurus|vitepress)\b/,
    '--host 127.0.0.1 --port $PORT',
  ],
  [/^http-server\b/, '-a 127.0.0.1 -p $PORT'],
  [/^serve\b/, '--listen tcp://127.0.0.1:$PORT'],
];

/** These compile the source as they serve it. */
const NEEDS_NO_BUILD =
  /^(vite(?! preview)|ng serve|react-scripts start|vue-cli-service serve|webpack|parcel|\w+ dev(elop)?)\b/;

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()).default({}) });

/** What a project's `package.json` and lockfile say of how to run it. */
export class Project {
  private constructor(
    private readonly scripts: Record<string, string>,
    private readonly manager: string,
    private readonly install: string,
  ) {}

  static async in(folder: string): Promise<Project | undefined> {
    const path = join(folder, 'package.json');
    if (!existsSync(path)) return undefined;
    const [manager, install] = managerAround(folder) ?? ['npm', 'npm install --include=dev'];
    return new Project(await scriptsIn(path), manager, install);
  }

  /** Gives nothing where no script serves the app. `given` is what the project's Playwright starts. */
  webServer(given?: WebServer): WebServer | undefined {
    const script = given ? this.scriptRunBy(given.command) : SERVING_SCRIPTS.find((name) => this.scripts[name]);
    if (!given && !script) return undefined;
    const program = lastProgramOf(this.scripts[script ?? ''] ?? '');
    const flags = given?.command.includes('--') ? undefined : LISTENING.find(([pattern]) => pattern.test(program))?.[1];
    const buildsItself = script === 'dev' || NEEDS_NO_BUILD.test(program) || /\bbuild\b/.test(given?.command ?? '');
    const path = URL.parse(given?.url ?? '')?.pathname ?? '/';
    return {
      install: this.install,
      ...(this.scripts.build && !buildsItself && { build: this.buildCommand() }),
      ...given,
      command: this.withFlags(given?.command ?? `${this.manager} run ${script}`, flags),
      ...(flags && { url: `http://127.0.0.1:$PORT${path}`, port: undefined }),
    };
  }

  /** With source maps, the reports name changed code by its own file and line. */
  private buildCommand(): string {
    const flags = lastProgramOf(this.scripts.build ?? '') === 'vite build' ? '--sourcemap' : undefined;
    return this.withFlags(`${this.manager} run build`, flags);
  }

  private withFlags(command: string, flags: string | undefined): string {
    return flags ? `${command}${lastProgramOf(command).startsWith('npm ') ? ' --' : ''} ${flags}` : command;
  }

  private scriptRunBy(command: string): string | undefined {
    return /^(?:npm|pnpm|yarn|bun) (?:run )?([\w:-]+)/.exec(lastProgramOf(command))?.[1];
  }
}

function lastProgramOf(script: string): string {
  return (script.split(/&&|;/).at(-1) ?? '').trim().replace(/^(cross-env |npx |\w+=\S* )+/, '');
}

/** A workspace has its lockfile further up. */
function managerAround(folder: string): [string, string] | undefined {
  const found = Object.entries(MANAGERS).find(([lockfile]) => existsSync(join(folder, lockfile)))?.[1];
  return found || existsSync(join(folder, '.git')) || dirname(folder) === folder
    ? found
    : managerAround(dirname(folder));
}

async function scriptsIn(path: string): Promise<Record<string, string>> {
  try {
    return manifestSchema.parse(JSON.parse(await readText(path))).scripts;
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof z.ZodError)) throw error;
    throw new GuiripError('bad-file', `${path} is not a package's JSON. Correct it.`);
  }
}
