import { expect, test } from '@playwright/test';
import { diffSnapshots, learnMasks } from '../../oracles/index.ts';
import { diff } from '../../src/api/diff.ts';
import type { State } from '../../src/model/state.ts';
import type { RecordedTest, Recording } from '../../src/model/suite.ts';
import { click, rules, seen, text } from './states.ts';

const page = (title: string, count: number): State => [text(title, { place: 'h' }), text(`${count} left`)];

function recorded(row: string[], ...states: State[]): RecordedTest {
  return { row, ran: row, steps: row.map(click), observations: states.map((state) => seen(state)) };
}

async function found(a: RecordedTest[], b: RecordedTest[]): Promise<(string | number)[][]> {
  const recording = (tests: RecordedTest[]): Recording => ({ seed: 1, background: [], masks: [], tests });
  return (await diff(recording(a), recording(b))).map(({ steps, summary }) => [steps.length, summary]);
}

test('snapshots give one finding for each family of place, under the masks of both', () => {
  const list = (n: number): State => [text(`a ${n}`, { place: 'li' }), text(`b ${n}`, { place: 'li[2]' })];
  const a = { masks: [], observation: seen([...page('Old', 1), ...list(1)]) };
  const b = {
    masks: learnMasks(seen(page('New', 2)), seen(page('New', 3)), rules()),
    observation: seen([...page('New', 2), ...list(2)]),
  };
  expect(diffSnapshots(a, b, rules()).map(({ differences }) => differences.map(({ place }) => place))).toEqual([
    ['h'],
    ['li', 'li[2]'],
  ]);
});

test('a difference on every page is reported once, and hides no other', async () => {
  const tests = (title: string, count: number): RecordedTest[] => [
    recorded(['A', 'B'], page(title, 0), page(title, 0), page(title, count)),
    recorded(['B'], page(title, 0), page(title, count)),
  ];
  expect(await found(tests('Old', 1), tests('Old', 1).reverse())).toEqual([]);
  expect(await found(tests('Old', 1), tests('New', 2))).toEqual([
    [0, 'text: expected "Old", got "New"'],
    [1, 'text: expected "1 left", got "2 left"'],
  ]);
});

test('steps that part ways are a finding, unless a difference explains it', async () => {
  const state = page('Title', 0);
  const whole = recorded(['A', 'B'], state, state, state);
  expect(await found([whole], [{ ...recorded(['A', 'B'], state, state), stuck: 'is covered' }])).toEqual([
    [2, 'cannot click button "B": it is covered'],
  ]);
  expect(await found([whole], [recorded(['A', 'B'], state, page('Title', 1))])).toEqual([
    [1, 'text: expected "0 left", got "1 left"'],
  ]);
});

test('recordings with no row in common cannot be compared', async () => {
  await expect(found([recorded(['A'], [], [])], [recorded(['B'], [], [])])).rejects.toMatchObject({ code: 'bad-file' });
});

test('a random value is masked only between recordings that draw differently', async () => {
  const masks = learnMasks(seen(page('A', 1)), seen(page('A', 2)), rules()).map((mask) => ({ ...mask, chance: true }));
  const drawing = (draws: number, count: number): Recording => {
    const tests = [{ ...recorded([]), observations: [{ ...seen(page('A', count)), draws }] }];
    return { seed: 1, background: [], masks, tests };
  };
  expect(await diff(drawing(1, 5), drawing(1, 9))).toHaveLength(1);
  expect(await diff(drawing(1, 5), drawing(2, 9))).toEqual([]);
});
