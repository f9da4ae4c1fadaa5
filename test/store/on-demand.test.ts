import { readFile, writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { readRecording, writeRecording } from '../../src/store/index.ts';
import { Numbering } from '../../src/store/numbering.ts';
import { ScratchFile } from '../../src/store/scratch-file.ts';
import { TestStore } from '../../src/store/test-store.ts';
import { recordings } from './arbitraries.ts';

const path = () => test.info().outputPath('recording.jsonl');

/** Each state is an edit of the one before, and the whole is far larger than what is kept in memory. */
function longRecording(count) {
  const state = Array.from({ length: 20 }, (_, n) => ({ id: `text ${n}`, place: 'p', role: 'text' }));
  const tests = Array.from({ length: count }, (_, n) => ({
    row: [`event ${n}`],
    ran: [`event ${n}`],
    steps: [{ gesture: 'click', event: `event ${n}`, label: 'click' }],
    observations: [0, 1].map((step) => {
      state[n % 20] = { ...state[n % 20], text: `é ${n} ${step} `.repeat(20) };
      return { state: [...state], crashes: [], draws: 0 };
    }),
  }));
  return { seed: 1, background: [], masks: [], tests };
}

test('the tests of a long recording read the same in any order, after its file has changed', async () => {
  const recording = longRecording(1500);
  await writeRecording(path(), recording);
  const read = [await readRecording(path()), await readRecording(path(), { checkStates: false })];
  await writeFile(path(), '');
  for (const { tests } of read)
    for (const index of [1499, ...fc.sample(fc.nat(1499), { seed: 1, numRuns: 40 })])
      expect(tests[index]).toEqual(recording.tests[index]);
});

test('a shard refuses a damaged widget, with its line, only when a test needs it', async () => {
  await writeRecording(path(), longRecording(2));
  const lines = (await readFile(path(), 'utf8')).split('\n');
  const last = lines.findLastIndex((line) => line.startsWith('{"widget"'));
  await writeFile(path(), lines.with(last, '{"widget":{}}').join('\n'));
  await expect(readRecording(path())).rejects.toThrow(`:${last + 1}`);
  const { tests } = await readRecording(path(), { checkStates: false });
  expect(tests[0].observations).toHaveLength(2);
  expect(() => tests[1].observations).toThrow(`:${last + 1}`);
});

test('a test that was taken out of memory is the same, and can be changed', () => {
  const property = fc.property(recordings, ({ tests }) => {
    const [store, kept] = [new TestStore(), structuredClone(tests)];
    for (const one of kept) store.keep(one);
    expect(structuredClone(kept)).toEqual(tests);
    for (const one of kept) one.observations = one.observations.slice(1);
    expect(kept).toEqual(tests.map((one) => ({ ...one, observations: one.observations.slice(1) })));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('contents are numbered in the order that they first come', () => {
  const property = fc.property(fc.array(fc.nat(300).map(String), { size: 'large', maxLength: 600 }), (contents) => {
    const [numbering, distinct] = [new Numbering(), [...new Set(contents)]];
    expect(contents.map((one) => numbering.numberOf(one))).toEqual(contents.map((one) => distinct.indexOf(one)));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a scratch file gives back texts of any length', () => {
  const texts = fc.sample(fc.constantFrom(0, 1, 340, 341, 5000, 100_000), { seed: 1, numRuns: 40 });
  const file = new ScratchFile();
  const written = texts.map((length, index) => `${index}${'€'.repeat(length)}`);
  const positions = written.map((text) => file.append(text));
  expect(positions.map((position) => file.read(position))).toEqual(written);
});
