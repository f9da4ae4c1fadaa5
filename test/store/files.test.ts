import { readdir, readFile, writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import type { GuiEvent, Model } from '../../src/model/gui.ts';
import type { Recording } from '../../src/model/suite.ts';
import * as files from '../../src/store/index.ts';
import { readRecordingSync } from '../../src/store/recording-reader.ts';
import { models, recordings, results, snapshots, suites } from './arbitraries.ts';

const scratch = (name = 'file') => test.info().outputPath(name);
const badFile = (words: string | RegExp) => ({
  code: 'bad-file',
  message: typeof words === 'string' ? expect.stringContaining(words) : expect.stringMatching(words),
});

function storedFile<T>(
  kind: string,
  values: fc.Arbitrary<T>,
  write: (path: string, value: T) => Promise<void>,
  read: (path: string) => Promise<T>,
) {
  const [sample] = fc.sample(values, { seed: 3, numRuns: 1 }) as [T];
  const sampleText = async () => {
    await write(scratch(), sample);
    return readFile(scratch(), 'utf8');
  };

  test(`a ${kind} reads back as it was written`, async () => {
    await fc.assert(
      fc.asyncProperty(values, async (value) => {
        await write(scratch(), value);
        expect(await read(scratch())).toEqual(value);
      }),
    );
    expect(await readdir(scratch(''))).toEqual(['file']);
  });

  test(`a ${kind} that is cut short is refused`, async () => {
    const text = (await sampleText()).trimEnd();
    const lineEnds = [...text.matchAll(/\n/g)].map(({ index }) => index + 1);
    for (const length of [0, 9, text.length - 1, ...lineEnds.slice(-30)]) {
      await writeFile(scratch(), text.slice(0, length));
      await expect(read(scratch())).rejects.toMatchObject(badFile(scratch()));
    }
  });

  test(`a ${kind} that is missing, foreign or newer is refused`, async () => {
    await expect(read(scratch())).rejects.toMatchObject(badFile(/no such file.*Run "guirip /));
    await expect(read(scratch(''))).rejects.toMatchObject(badFile('directory'));
    const text = await sampleText();
    const cases = [
      ['{"name": "package"}', `not a guirip ${kind}`],
      [text.replace(`guirip-${kind}`, 'guirip-plan'), `a guirip plan, not a ${kind}`],
      [text.replace(/(version"?: ?)\d/, '$13'), 'Upgrade guirip'],
    ] as const;
    for (const [content, words] of cases) {
      await writeFile(scratch(), content);
      await expect(read(scratch())).rejects.toMatchObject(badFile(words));
    }
  });
}

storedFile('model', models, files.writeModel, files.readModel);
storedFile('suite', suites, files.writeSuite, files.readSuite);
storedFile('recording', recordings, files.writeRecording, files.readRecording);
storedFile('snapshot', snapshots, files.writeSnapshot, files.readSnapshot);
storedFile('result', results, files.writeResult, files.readResult);

function modelOf(ids: string[], follows = ids): Model {
  const lists = { path: [], enables: [], disables: [], changes: [], affects: [] };
  const event = (id: string): GuiEvent => ({
    id,
    window: '/',
    kind: 'system',
    gesture: 'click',
    ...lists,
    follows: [...follows],
  });
  return { windows: [], initial: ids, events: ids.map(event), groups: [], skipped: [], background: [] };
}

test('a model writes equal lists once, however many events share them', async () => {
  const model = modelOf(Array.from({ length: 300 }, (_, n) => `event ${n}`));
  await files.writeModel(scratch(), model);
  const text = await readFile(scratch(), 'utf8');
  expect(text.match(/- event 7$/gm)).toHaveLength(1);
  expect(text).not.toContain('[]');
  expect(await files.readModel(scratch())).toEqual(model);
});

test('reaching events and needs are written for the reader, and not read', async () => {
  const model = modelOf(['Edit', 'Paste']);
  await files.writeModel(scratch(), model, {
    events: [{ id: 'Paste', reaching: ['Edit'], needs: ['Copy'], follows: [] }],
  });
  expect(await readFile(scratch(), 'utf8')).toMatch(/reaching:\s+- Edit\s+needs:\s+- Copy/);
  expect(await files.readModel(scratch())).toEqual(model);
});

test('an id that names no event, or two, is refused with its line', async () => {
  await files.writeModel(scratch(), modelOf(['Cut'], ['Paste']));
  await expect(files.readModel(scratch())).rejects.toMatchObject(
    badFile(':13: events[0].follows[0]: no event has the id "Paste"'),
  );
  await files.writeModel(scratch(), modelOf(['Cut', 'Cut']));
  await expect(files.readModel(scratch())).rejects.toMatchObject(badFile('"Cut" is there twice'));
});

test('a suite has one row a line', async () => {
  await fc.assert(
    fc.asyncProperty(suites, async (suite) => {
      await files.writeSuite(scratch(), suite);
      expect((await readFile(scratch(), 'utf8')).match(/^ {2}- \[.*\]$/gms)?.[0].split('\n') ?? []).toHaveLength(
        suite.rows.length,
      );
    }),
  );
});

function counterRecording(widgets: number, tests: number): Recording {
  const stateAt = (count: number) =>
    Array.from({ length: widgets }, (_, n) => ({
      id: `w${n}`,
      place: `p${n}`,
      role: 'text',
      text: n === 9 ? `${count}` : '',
    }));
  const testTo = (count: number) => ({
    row: ['add'],
    ran: ['add'],
    steps: [{ gesture: 'click' as const, event: 'add', label: 'add' }],
    observations: [0, count].map((value) => ({ state: stateAt(value), crashes: [], draws: 0 })),
  });
  return { seed: 1, background: [], masks: [], tests: Array.from({ length: tests }, (_, n) => testTo(n + 1)) };
}

test('a recording grows by what changed, and shares the rest when read', async () => {
  const sizeOf = async (tests: number) => {
    await files.writeRecording(scratch(), counterRecording(500, tests));
    return (await readFile(scratch())).length;
  };
  const small = await sizeOf(1);
  expect(((await sizeOf(21)) - small) / 20).toBeLessThan(250);
  const [first, second] = (await files.readRecording(scratch())).tests.map(({ observations }) => observations);
  expect(second?.[0]?.state).toBe(first?.[0]?.state);
  expect(second?.[1]?.state[499]).toBe(first?.[1]?.state[499]);
});

test('a recording that is read and written again has the same bytes', async () => {
  await fc.assert(
    fc.asyncProperty(recordings, async (recording) => {
      await files.writeRecording(scratch('a'), recording);
      await files.writeRecording(scratch('b'), await files.readRecording(scratch('a')));
      expect(await readFile(scratch('b'), 'utf8')).toBe(await readFile(scratch('a'), 'utf8'));
    }),
  );
});

test('a write that fails leaves the old file, and no draft', async () => {
  const old = counterRecording(10, 1);
  await files.writeRecording(scratch(), old);
  await expect(files.writeRecording(scratch(), { ...old, tests: [...old.tests, null as never] })).rejects.toThrow(
    TypeError,
  );
  expect(await files.readRecording(scratch())).toEqual(old);
  expect(await readdir(scratch(''))).toEqual(['file']);
  await expect(files.writeSuite(`${scratch()}/suite.yaml`, { rows: [] })).rejects.toMatchObject(
    badFile('cannot be written'),
  );
});

test('a no-break space in a stored text is kept', async () => {
  await files.writeModel(scratch(), { ...fc.sample(models, { seed: 3, numRuns: 1 })[0], background: ['a:\u00a0b'] });
  expect((await files.readModel(scratch())).background).toEqual(['a:\u00a0b']);
});

for (const [how, save] of Object.entries({
  'a byte order mark': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'blank lines at its end': (text) => `${text}\n  \n`,
})) {
  test(`a recording that was saved with ${how} is read`, async () => {
    const recording = { ...counterRecording(3, 2), background: ['ö'.repeat(100_000)] };
    await files.writeRecording(scratch(), recording);
    await writeFile(scratch(), save(await readFile(scratch(), 'utf8')));
    expect([await files.readRecording(scratch()), readRecordingSync(scratch())]).toEqual([recording, recording]);
  });
}

test('a recording that is not UTF-8 is refused', async () => {
  await files.writeRecording(scratch(), { ...counterRecording(3, 2), background: ['/größe'] });
  await writeFile(scratch(), await readFile(scratch(), 'utf8'), 'latin1');
  await expect(files.readRecording(scratch())).rejects.toMatchObject(badFile('not UTF-8'));
  expect(() => readRecordingSync(scratch())).toThrow('not UTF-8');
});

test('a model may repeat more entries by aliases than a file that a user writes', async () => {
  const model = modelOf(Array.from({ length: 750 }, (_, n) => `e${n}`));
  await files.writeModel(scratch(), model);
  expect((await files.readModel(scratch())).events.at(-1)?.follows).toHaveLength(750);
});
