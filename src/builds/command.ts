import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { stripVTControlCharacters } from 'node:util';
import { environmentOutsideGit } from './git.ts';

const KEPT = { characters: 20_000, lines: 15 };
const LAST_OUTPUT_MS = 1000;

export interface CommandSettings {
  cwd: string;
  env: Record<string, string>;
}

/** A shell command of the user's. Disposing of it ends all that it has started. */
export class RunningCommand implements AsyncDisposable {
  readonly exitCode: Promise<number>;
  hasEnded = false;
  private output = '';
  private readonly stop: () => void;

  constructor(
    readonly line: string,
    { cwd, env }: CommandSettings,
    /** For a command that is run for its output. */
    hear?: (stream: 'stdout' | 'stderr', text: string) => void,
  ) {
    const supervisor = createRequire(import.meta.url).resolve('#supervisor');
    // In a group of its own, Ctrl-C does not end the app while the last reset needs it.
    const child = spawn(process.execPath, [supervisor, line], {
      cwd,
      env: { ...inherited(), ...env },
      detached: true,
      windowsHide: true,
    });
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        this.output = (this.output + text).slice(-KEPT.characters);
        hear?.(stream, text);
      });
      // A process that has left the group, as a shared ssh connection does, may keep the pipe open for ever.
      if (hear) child.once('exit', () => setTimeout(() => child[stream].destroy(), LAST_OUTPUT_MS).unref());
    }
    this.stop = (): void => void child.stdin.destroy();
    this.exitCode = once(child, 'close').then(([code]) => {
      this.hasEnded = true;
      return code ?? 1;
    });
  }

  get lastLines(): string[] {
    const lines = stripVTControlCharacters(this.output).split(/[\r\n]+/);
    return lines.filter((line) => line.trim() !== '').slice(-KEPT.lines);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.stop();
    await this.exitCode;
  }
}

/** `npx` tells its programs of the project that it runs in, and an npm in another folder would install there. */
function inherited(): NodeJS.ProcessEnv {
  const entries = Object.entries(environmentOutsideGit());
  return Object.fromEntries(
    entries.filter(([name]) => !/^(npm_(package_|lifecycle_|config_local_prefix|command)|INIT_CWD)/.test(name)),
  );
}
