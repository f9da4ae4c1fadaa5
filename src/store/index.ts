export { readModel, writeModel } from './model.ts';
export { readRecording } from './recording-reader.ts';
export { writeRecording } from './recording-writer.ts';
export { readResult, writeResult } from './result.ts';
export { readRows } from './rows.ts';
export { readSnapshot, writeSnapshot } from './snapshot.ts';
export { readSuite, writeSuite } from './suite.ts';
