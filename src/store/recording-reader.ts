import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { Step } from '../model/action.ts';
import type { State, Widget } from '../model/state.ts';
import type { RecordedTest, Recording, Reply } from '../model/suite.ts';
import { readTextChunks, readTextSync } from './disk.ts';
import { headerSchema, lineSchema, type RecordingLine, type StateLine, type TestLine } from './recording-lines.ts';
import { StoredFile } from './stored-file.ts';
import { validate } from './validate.ts';

/** Equal widgets, steps and states come back as one object, which keeps a long recording small in memory. */
export async function readRecording(path: string): Promise<Recording> {
  const file = new StoredFile(path, 'recording');
  const decoder = new Decoder(file);
  for await (const text of linesOf(path, file)) decoder.takeText(text);
  return decoder.recording();
}

/** For where Playwright declares tests, which cannot wait. */
export function readRecordingSync(path: string): Recording {
  const file = new StoredFile(path, 'recording');
  const decoder = new Decoder(file);
  for (const text of textOf(path, file).split(/\r\n?|\n/)) decoder.takeText(text);
  return decoder.recording();
}

function textOf(path: string, file: StoredFile): string {
  try {
    return readTextSync(path);
  } catch (error) {
    throw file.unreadable(error);
  }
}

async function* linesOf(path: string, file: StoredFile): AsyncGenerator<string> {
  const input = Readable.from(readTextChunks(path));
  try {
    yield* createInterface({ input, crlfDelay: Infinity });
  } catch (error) {
    throw file.unreadable(error);
  } finally {
    input.destroy();
  }
}

class Decoder {
  private header: Omit<Recording, 'tests'> | undefined;
  private lineNumber = 0;
  private closed = false;
  private readonly tests: RecordedTest[] = [];
  private readonly widgets: Widget[] = [];
  private readonly steps: Step[] = [];
  private readonly replies: Reply[] = [];
  private readonly states: State[] = [];

  constructor(private readonly file: StoredFile) {}

  takeText(text: string): void {
    this.lineNumber++;
    if (text.trim() === '') return;
    const value = this.file.parseJson(text, this.lineNumber);
    if (this.header) this.take(validate(lineSchema, value, this.refuse));
    else this.header = validate(headerSchema, this.file.body(value), this.refuse);
  }

  recording(): Recording {
    if (!this.header || !this.closed) throw this.file.refuse('it is cut short');
    return { ...this.header, tests: this.tests };
  }

  private readonly refuse = (problem: string): Error => this.file.refuse(problem, this.lineNumber);

  private take({ widget, step, reply, state, test, tests }: RecordingLine): void {
    if (this.closed) throw this.refuse('it goes on after its closing line');
    if (widget) this.widgets.push(widget);
    else if (step) this.steps.push(step);
    else if (reply) this.replies.push(reply);
    else if (state) this.states.push(this.stateOf(state));
    else if (test) this.tests.push(this.testOf(test));
    else if (tests === this.tests.length) this.closed = true;
    else throw this.refuse(`it holds ${this.tests.length} tests, and its closing line counts ${tests ?? 'none'}`);
  }

  private stateOf({ from, parts }: StateLine): State {
    const base = from === undefined ? [] : this.item(this.states, from, 'state');
    return parts.flatMap((part) => {
      if (typeof part === 'number') return this.item(this.widgets, part, 'widget');
      const [start, length] = part;
      if (start + length > base.length) throw this.refuse(`it copies more widgets than state ${from} has`);
      return base.slice(start, start + length);
    });
  }

  private testOf({ row, ran = row, steps, observations, replies, ...rest }: TestLine): RecordedTest {
    return {
      row,
      ran,
      steps: steps.map((step) => this.item(this.steps, step, 'step')),
      observations: observations.map(({ state, crashes = [], draws = 0, results }) => ({
        state: this.item(this.states, state, 'state'),
        crashes,
        draws,
        ...(results && { results }),
      })),
      ...rest,
      ...(replies && { replies: replies.map((reply) => this.item(this.replies, reply, 'reply')) }),
    };
  }

  private item<T>(items: readonly T[], index: number, noun: string): T {
    const item = items[index];
    if (item === undefined) throw this.refuse(`it refers to ${noun} ${index}, which no earlier line holds`);
    return item;
  }
}
