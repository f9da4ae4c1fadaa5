import { expect, test } from '@playwright/test';
import { Influences } from '../../ripper/explore/influence.ts';
import { groupsOf } from '../../ripper/graph/groups.ts';
import { generateRows } from '../../src/criteria/index.ts';

const IDS = Array.from({ length: 20 }, (_, n) => `e${n}`);
const EVENTS = IDS.map((id) => ({ id, changes: [`#${id}`], path: [], gesture: 'click', kind: 'system', window: '/' }));

/** Runs all pairs on an app in which each event shows `textOf` in a place of its own. */
function learn(seed, textOf) {
  const influences = new Influences();
  for (const row of generateRows(IDS, { criterion: 't-star-cover', strength: 2, length: 10, seed })) {
    for (const [index, id] of row.entries()) {
      const earlier = row.slice(0, index);
      const altered = [{ place: `#${id}`, text: textOf(id, earlier) }];
      influences.note(id, earlier, { added: [], altered, restyled: [], effects: [] });
    }
  }
  return influences.among(EVENTS);
}

for (const seed of [1, 2, 3]) {
  test(`an event that changes the effect of another is grouped with it, on seed ${seed}`, () => {
    const affected = learn(seed, (id, earlier) => (id === 'e17' && earlier.includes('e2') ? 'loud' : 'plain'));
    expect([...affected]).toEqual([['e2', ['e17']]]);
    const groups = groupsOf(EVENTS.map((event) => ({ ...event, affects: affected.get(event.id) ?? [] })));
    expect(groups).toEqual([{ name: '#e17', events: ['e2', 'e17'] }]);
  });
}

test('an effect that is never the same is put down to no event', () => {
  let count = 0;
  expect([...learn(1, () => `order ${count++}`)]).toEqual([]);
});
