import { expect, test } from '@playwright/test';
import { groupsOf } from '../../ripper/graph/groups.ts';

const event = (id, changes, gesture = 'click') => ({
  id,
  gesture,
  changes,
  affects: [],
  path: [],
  kind: 'system',
  window: '/',
});
const loners = Array.from({ length: 10 }, (_, n) => event(`loner ${n}`, [`#own${n}`]));

test('events that change the same widget form a group, with their silent neighbours', () => {
  const events = [
    event('cut', ['#text']),
    event('copy', []),
    event('paste', ['#text', '#size']),
    ...loners,
    event('zoom', ['#size']),
  ];
  expect(groupsOf(events).map((group) => group.events)).toEqual(
    expect.arrayContaining([
      ['cut', 'copy', 'paste'],
      ['copy', 'paste', 'zoom'],
    ]),
  );
});

test('reload joins only the groups that store something', () => {
  const events = [
    event('a', ['storage x']),
    event('b', ['storage x']),
    event('c', ['#c']),
    event('d', ['#c']),
    ...loners,
  ];
  expect(groupsOf([...events, event('reload', [], 'reload')])).toEqual([
    { name: '#c', events: ['c', 'd'] },
    { name: 'storage x', events: ['a', 'b', 'reload'] },
  ]);
});

test('links that filter their own page join the events of its list, and a link to another page does not', () => {
  const link = (id, changes, leadsTo) => ({ ...event(id, changes), leadsTo, family: leadsTo });
  const events = [link('away', ['#list'], '/help'), link('open', ['page'], '/'), link('done', ['page', '#list'], '/')];
  const groups = groupsOf([...events, ...loners, event('tick', ['#list'])]);
  expect(groups.map((group) => group.events)).toEqual([['open', 'done', 'tick']]);
});
