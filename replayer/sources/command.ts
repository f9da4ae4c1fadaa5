import { existsSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { type CommandSettings, RunningCommand } from '../../src/builds/command.ts';
import { groupBy } from '../../src/model/collections.ts';
import { LIMITS } from '../../src/model/limits.ts';
import type { InputRow } from '../../src/model/partitions.ts';
import { checkedText, checkSize } from './file.ts';
import { type SourceReader, type SourceReading, Unreadable } from './reader.ts';

const KEPT_OF_ERRORS = 20_000;

export class CommandReader implements SourceReader {
  /** The line itself may hold a password. */
  readonly name = 'its command';

  constructor(
    private readonly line: string,
    private readonly settings: CommandSettings,
    private readonly timeoutMs: number,
    private readonly signal: AbortSignal,
  ) {}

  async read(): Promise<SourceReading> {
    const { signal, settings, timeoutMs } = this;
    signal.throwIfAborted();
    if (!existsSync(settings.cwd)) throw new Unreadable(`there is no folder ${settings.cwd}; correct "cwd"`, true);
    const printed = { stdout: '', stderr: '' };
    const stop = (): void => void command[Symbol.asyncDispose]();
    const command = new RunningCommand(this.line, settings, (stream, text) => {
      if (stream === 'stderr') printed.stderr = (printed.stderr + text).slice(-KEPT_OF_ERRORS);
      else if (printed.stdout.length > LIMITS.sourceBytes) stop();
      else printed.stdout += text;
    });
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      stop();
    }, timeoutMs);
    signal.addEventListener('abort', stop);
    const code = await command.exitCode.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    });

    signal.throwIfAborted();
    checkSize(printed.stdout.length);
    if (isLate)
      throw new Unreadable(
        `it did not end within ${timeoutMs / 1000} s; have it ask nothing, or raise "timeout"`,
        true,
      );
    if (code === 0) return { text: checkedText(stripVTControlCharacters(printed.stdout)) };
    const lines = stripVTControlCharacters(printed.stderr)
      .trim()
      .split(/\s*\n\s*/);
    const cause = lines.findLast((line) => /error/i.test(line)) ?? lines.at(-1);
    const advice = `run it by hand with GUIRIP_TARGET=${settings.env.GUIRIP_TARGET}, and have it exit with 0 also where it finds nothing`;
    throw new Unreadable(`it ended with exit code ${code}${cause ? ` (${cause})` : ''}; ${advice}`);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Each run has ended by the time that its reading is given.
  }
}

/** A row's values, as the environment hands them to a command. Fields whose names would be one variable get none. */
export function variablesOf(inputs: InputRow): Record<string, string> {
  const nameOf = ([field]: [string, string]): string =>
    (
      field
        .normalize('NFD')
        .replace(/\p{M}/gu, '')
        .toUpperCase()
        .match(/[A-Z\d]+/g) ?? []
    ).join('_');
  const own = [...groupBy(Object.entries(inputs), nameOf)].flatMap(([name, [first, second]]) =>
    name && first && !second ? [[`GUIRIP_INPUT_${name}`, first[1]]] : [],
  );
  return { ...Object.fromEntries(own), GUIRIP_INPUTS: JSON.stringify(inputs) };
}
