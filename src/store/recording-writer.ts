import type { Recording } from '../model/suite.ts';
import { writeAtomically } from './disk.ts';
import { RecordingEncoder } from './recording-encoder.ts';
import type { RecordingLine } from './recording-lines.ts';
import { inKeyOrder, maskSchema, recordingSettingsSchema } from './schemas.ts';
import { StoredFile } from './stored-file.ts';

export function writeRecording(path: string, recording: Recording): Promise<void> {
  // Parsing puts the keys in the schema's order.
  const settings = recordingSettingsSchema.optional().parse(recording.settings);
  return writeAtomically(path, chunksOf(new StoredFile(path, 'recording').headerWith(settings), recording));
}

function* chunksOf(header: object, { seed, background, reaching, masks, tests }: Recording): Generator<string> {
  yield jsonLine({ ...header, seed, background, reaching, masks: masks.map((mask) => inKeyOrder(maskSchema, mask)) });
  const encoder = new RecordingEncoder();
  for (const test of tests) yield encoder.linesFor(test).map(jsonLine).join('');
  yield jsonLine({ tests: tests.length } satisfies RecordingLine);
}

function jsonLine(value: object): string {
  // JSON leaves Unicode's own line separators as they are, and some line readers split on them.
  return `${JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}
