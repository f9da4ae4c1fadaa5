import { isReadOnDemand } from '../model/on-demand.ts';
import type { RecordedTest } from '../model/suite.ts';
import { RecordingDecoder } from './recording-decoder.ts';
import { RecordingEncoder } from './recording-encoder.ts';
import { StoredFile } from './stored-file.ts';

/** Takes the states of a run's tests out of memory. Each test is then as if it had been read from a recording. */
export class TestStore {
  private readonly encoder = new RecordingEncoder();
  private readonly decoder = new RecordingDecoder(new StoredFile('The running tests', 'recording'), false);
  private lineNumber = 0;

  /** Changes the test in place, since the stages of a run know it by reference. */
  keep(test: RecordedTest): RecordedTest {
    if (isReadOnDemand(test)) return test;
    for (const line of this.encoder.linesFor(test)) this.decoder.take(JSON.stringify(line), ++this.lineNumber, test);
    return test;
  }
}
