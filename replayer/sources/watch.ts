import { setTimeout as pause } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type SourceCheck, valuesIn, valuesInLines } from '../../oracles/index.ts';
import { GuiripError } from '../../src/model/errors.ts';
import { shortened } from '../../src/model/text.ts';
import { HIDDEN, isSecretName, SHORTEST } from '../../src/safety/secrets.ts';
import { type SourceReader, type SourceReading, Unreadable } from './reader.ts';

const PAUSE_MS = { first: 20, longest: 400 };

const LONGEST_VALUE = 500;

interface Picked extends SourceReading {
  values: string[];
}

/** Waits for one source to give what is expected of one step. */
export class SourceWatch {
  private before: Picked | Unreadable | undefined;

  constructor(
    readonly check: SourceCheck,
    private readonly reader: SourceReader,
    private readonly hide: (text: string) => string,
    private readonly signal: AbortSignal,
  ) {}

  /** The source need not be there yet: the step may make it. */
  async begin(): Promise<void> {
    this.before = await this.look(false);
  }

  /** Gives the value as soon as it is the expected one and this step's, or else as it is once the time is up. */
  async result(): Promise<string> {
    const { source, meets } = this.check;
    const end = performance.now() + source.withinMs;
    for (let ms = PAUSE_MS.first; ; ms = Math.min(2 * ms, PAUSE_MS.longest)) {
      const isLast = performance.now() >= end;
      const now = await this.look(isLast);
      if (now instanceof Unreadable) {
        if (isLast) throw this.failure(now);
      } else {
        // Each line of a log is this step's. In a file or a table, all but the last may be older.
        const value = (source.kind === 'log' ? now.values.find(meets) : undefined) ?? now.values.at(-1);
        if (isLast || (value && meets(value) && this.isNew(now))) return this.shown(value ?? '', now.text);
      }
      await pause(Math.max(0, Math.min(ms, end - performance.now())), undefined, { signal: this.signal });
    }
  }

  /** What stood there before the step may be an earlier test's, and about to be replaced by a wrong value. */
  private isNew({ values, text, writtenAt }: Picked): boolean {
    const { before } = this;
    if (!before || before instanceof Unreadable) return true;
    return !isDeepStrictEqual(values, before.values) || (text === before.text && writtenAt !== before.writtenAt);
  }

  private async look(isLast: boolean): Promise<Picked | Unreadable> {
    const { source, inputs } = this.check;
    try {
      const reading = await this.reader.read(isLast);
      const values =
        source.kind === 'log'
          ? valuesInLines(reading.text, source)
          : valuesIn(reading.text, source, inputs, (problem) => new Unreadable(problem));
      return { ...reading, values };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (error.isFinal) throw this.failure(error);
      return error;
    }
  }

  /** The value as files and messages may hold it. What marks it as a secret may be the text around it. */
  private shown(value: string, text: string): string {
    const { source, wanted, meets } = this.check;
    const names = [source.label, source.column, source.json?.match(/[\w-]+/g)?.at(-1)];
    const isNamed = names.some((name) => name && isSecretName(name.replaceAll(' ', '_')));
    const hidden = this.hide(value);
    const isSecret = isNamed || (hidden === value && this.isHiddenIn(text, value));
    const shown = shortened(value && isSecret ? HIDDEN : hidden, LONGEST_VALUE);
    return shown !== value && meets(value) ? String(wanted) : shown;
  }

  /** A short value may be part of a secret by chance, so it counts only if it shows nowhere else. */
  private isHiddenIn(text: string, value: string): boolean {
    const countIn = (whole: string): number => whole.split(value).length - 1;
    const left = countIn(this.hide(text));
    return left < countIn(text) && (left === 0 || value.length >= SHORTEST.other);
  }

  private failure({ message }: Unreadable): GuiripError {
    const { label } = this.check.source;
    return new GuiripError('bad-config', this.hide(`"${label}" cannot be read from ${this.reader.name}: ${message}.`));
  }
}
