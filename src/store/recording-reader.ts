import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { RecordedTest, Recording } from '../model/suite.ts';
import { readTextChunks, readTextSync } from './disk.ts';
import { RecordingDecoder } from './recording-decoder.ts';
import { headerSchema } from './recording-lines.ts';
import { StoredFile } from './stored-file.ts';
import { validate } from './validate.ts';

/**
 * Its tests read their states on demand, from a copy, so the file may change afterwards. With `checkStates: false`,
 * a damaged widget, state or reply is refused only when a test needs it.
 */
export async function readRecording(
  path: string,
  { checkStates = true }: { checkStates?: boolean } = {},
): Promise<Recording> {
  const file = new StoredFile(path, 'recording');
  const reader = new RecordingReader(file, checkStates);
  for await (const text of linesOf(path, file)) reader.take(text);
  return reader.recording();
}

/** For where Playwright declares tests, which cannot wait. */
export function readRecordingSync(path: string): Recording {
  const file = new StoredFile(path, 'recording');
  const reader = new RecordingReader(file, true);
  for (const text of textOf(path, file).split(/\r\n?|\n/)) reader.take(text);
  return reader.recording();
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

class RecordingReader {
  private header: Omit<Recording, 'tests'> | undefined;
  private lineNumber = 0;
  private closed = false;
  private readonly tests: RecordedTest[] = [];
  private readonly decoder: RecordingDecoder;

  constructor(
    private readonly file: StoredFile,
    checkStates: boolean,
  ) {
    this.decoder = new RecordingDecoder(file, checkStates);
  }

  take(text: string): void {
    this.lineNumber++;
    if (text.trim() === '') return;
    if (this.header) this.takeBody(text);
    else this.header = validate(headerSchema, this.file.body(this.file.parseJson(text, this.lineNumber)), this.refuse);
  }

  recording(): Recording {
    if (!this.header || !this.closed) throw this.file.refuse('it is cut short');
    return { ...this.header, tests: this.tests };
  }

  private readonly refuse = (problem: string): Error => this.file.refuse(problem, this.lineNumber);

  private takeBody(text: string): void {
    const { test, end } = this.decoder.take(text, this.lineNumber);
    if (this.closed) throw this.refuse('it goes on after its closing line');
    if (test) this.tests.push(test);
    if (!end) return;
    if (end.tests !== this.tests.length)
      throw this.refuse(`it holds ${this.tests.length} tests, and its closing line counts ${end.tests ?? 'none'}`);
    this.closed = true;
  }
}
