import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { ageMasks, clockMasks, learnMasks, type Rules } from '../../oracles/index.ts';
import { effectWidget, type State, type Widget } from '../../src/model/state.ts';
import { relatedStates, value } from './arbitraries.ts';
import { button, compared, QUICK, rules, seen, text } from './states.ts';

/** As with a recorded backend, where reads are compared too. */
const strict: Rules = { ...rules(), compare: { ...rules().compare, hasReads: true } };
const learned = (first: State, second: State): Rules => ({
  ...strict,
  masks: learnMasks(seen(first), seen(second), strict),
});
const passes = (by: Rules, expected: Widget, actual: Widget): boolean =>
  compared([expected], [actual], by).length === 0;
const request = (name: string, body?: string): Widget => effectWidget('request', name, body);

test('masks the id and the time in a sentence, and never the total', () => {
  const order = (id: string, time: string, total = 59, place = 'p'): Widget =>
    text(`Order ${id} placed at ${time} for a total of ${total} euros`, { place });
  const [now, later] = ['2026-12-25T10:00:01.123Z', '2027-03-01T23:59:59.000Z'];
  const golden = order('a1b2c3', now);
  const by = learned([golden], [order('d4e5f6', '2026-12-25T10:00:02.123Z')]);
  expect(by.masks.map(({ between, varies }) => [...between, varies])).toEqual([
    ['Order', 'placed', 'code'],
    ['at', 'for', 'code'],
  ]);
  expect(by.masks[0]?.example).toContain('Order «a1b2c3» placed');
  expect(passes(by, golden, order('abcdef', later))).toBe(true);
  expect(passes(by, order('x1', now, 70, 'p[3]'), order('y2', later, 70, 'p[3]'))).toBe(true);
  expect(passes(by, golden, order('d4e5f6', later, 60))).toBe(false);
  expect(passes(by, golden, order('undefined', later))).toBe(false);
  expect(passes(by, golden, order('d4e5f6', 'Invalid Date'))).toBe(false);
  expect(passes(by, order('x1', now, 59, 'h'), order('y2', now, 59, 'h'))).toBe(false);
});

for (const [first, second, later] of [
  ['Dec 25, 2026 10:00 PM', 'Dec 25, 2026 10:01 PM', 'March 1, 2027 9:15 AM'],
  ['25/12/2026, 10:00:01', '25/12/2026, 10:00:02', '01/03/2027, 09:15:00'],
  ['Fri, 25 Dec 2026 10:00:01 GMT', 'Fri, 25 Dec 2026 10:00:02 GMT', 'Mon, 01 Mar 2027 09:15:00 GMT'],
  ['Fri Dec 25 10:00:01 UTC 2026', 'Fri Dec 25 10:00:02 UTC 2026', 'Mon Mar  1 09:15:00 UTC 2027'],
  ['Fri Dec 25 10:00:01 CET 2026', 'Fri Dec 25 10:00:02 CET 2026', 'Thu Jul  1 09:15:00 CEST 2027'],
  ['2026-12-25T10%3A00%3A01%2B01%3A00', '2026-12-25T10%3A00%3A02%2B01%3A00', '2027-07-01T09%3A15%3A00%2B02%3A00'],
  ['1 second ago', '2 seconds ago', 'a month ago'],
  [
    '123e4567-e89b-42d3-a456-426614174000',
    '00000000-e89b-42d3-a456-426614174000',
    'ffffffff-aaaa-4bbb-8ccc-dddddddddddd',
  ],
  ['k3x9qz', 'mwpqrs', 'z0z0z0'],
] as const)
  test(`masks ${first} whole`, () => {
    const line = (part: string, total = 59): Widget => text(`Saved ${part} ${total} euros`);
    const by = learned([line(first)], [line(second)]);
    expect(by.masks.map(({ varies, example }) => [varies, example])).toEqual([['code', `Saved «${first}» 59 euros`]]);
    expect(passes(by, line(first), line(later))).toBe(true);
    expect(passes(by, line(first), line(later, 60))).toBe(false);
  });

for (const [kind, sent] of Object.entries<(token: string, kg: number) => Widget>({
  'a query': (token, kg) => request(`GET /weigh?token=${token}&kg=${kg}`),
  'a form': (token, kg) => request('POST /weigh', `token=${token}&kg=${kg}`),
  JSON: (token, kg) => request('POST /weigh', JSON.stringify({ token, kg })),
  'text without spaces': (token, kg) => text(`订单${token}共${kg}元`),
}))
  test(`masks by the token in ${kind}`, () => {
    const by = learned([sent('ab12', 3)], [sent('cd34', 3)]);
    expect(passes(by, sent('ab12', 5), sent('ef56', 5))).toBe(true);
    expect(passes(by, sent('ab12', 3), sent('ef56', 4))).toBe(false);
  });

test('words that vary are masked between their neighbours', () => {
  const tip = (words: string, points = 5): Widget => text(`Tip: ${words}. You have ${points} points`);
  const golden = tip('drink more water');
  const by = learned([golden], [tip('eat more greens')]);
  expect(passes(by, golden, tip('You should go for a walk'))).toBe(true);
  expect(passes(by, golden, tip('sleep', 6))).toBe(false);
});

test('a bare number is masked only at its own place', () => {
  const by = learned([text('17')], [text('18')]);
  expect(passes(by, text('1'), text('2'))).toBe(true);
  expect(passes(by, text('1', { place: 'p[2]' }), text('2', { place: 'p[2]' }))).toBe(false);
});

test('a request that comes and goes excuses no other', () => {
  const by = learned([request('GET /poll?n=1')], []);
  expect(compared([], [request('GET /poll?n=2')], by)).toEqual([]);
  expect(compared([request('POST /save')], [], by)).toHaveLength(1);
});

test('a shuffled list may come in any order', () => {
  const list = (...names: string[]): State =>
    names.map((name, n) => button(name, { place: n ? `li[${n + 1}]` : 'li' }));
  const by = learned(list('A', 'B', 'C'), list('B', 'C', 'A'));
  expect(compared(list('A', 'B', 'C'), list('C', 'B', 'A'), by)).toEqual([]);
  expect(compared(list('A', 'B', 'C'), list('C', 'B'), by)).toHaveLength(1);
});

test('after learning, the two runs agree and there is no more to learn', () => {
  const texts = fc.tuple(value, value).map(([one, other]): [State, State] => [[text(one)], [text(other)]]);
  fc.assert(
    fc.property(fc.oneof(relatedStates, texts), ([first, second]) => {
      const by = learned(first, second);
      expect(compared(first, second, by)).toEqual([]);
      expect(learnMasks(seen(first), seen(second), by)).toEqual([]);
    }),
    QUICK,
  );
});

const NOW = Date.parse('2026-12-25T22:00:30Z');
const clockSpots = (words: string): string[] =>
  clockMasks(seen([text(words)]), NOW, rules()).map(({ example }) => example);

test('masks what shows the present', () => {
  const present = [
    '2026-12-25',
    '26.12.2026',
    '12/25/26',
    'Friday, December 25th',
    '22:01',
    '9:59 PM',
    `${NOW}`,
    `${NOW / 1000}`,
  ];
  expect(present.flatMap((part) => clockSpots(`On ${part}, 59 left`))).toEqual(
    present.map((part) => `On «${part}», 59 left`),
  );
});

test('leaves other dates, times and numbers alone', () => {
  expect(
    ['© 2026', '2025-12-25', 'Dec 20', '10:00', '22:10', '2025-06-16 22:00', '1234567890'].flatMap(clockSpots),
  ).toEqual([]);
});

test("masks today's date in other languages, and nothing around it", () => {
  const today = ['Freitag, 25. Dezember 2026', '25 décembre', '25 de diciembre de 2026', '2026년 12월 25일'];
  expect(today.flatMap((date) => clockSpots(`On ${date} left 59`))).toEqual(
    today.map((date) => `On «${date}» left 59`),
  );
  expect(['25. Dezember 2025', '25 de diciembre de 2025', '2025년 12월 25일', '25 items'].flatMap(clockSpots)).toEqual(
    [],
  );
  const then = text('Stand 25. Dezember 2026 mit 59 Euro');
  const by = rules({}, clockMasks(seen([then]), NOW, rules()));
  expect([59, 60].map((sum) => passes(by, then, text(`Stand 1. März 2027 mit ${sum} Euro`)))).toEqual([true, false]);
});

test('a clock mask holds months later, and is given once', () => {
  const today = text('Today is Dec 25, 2026');
  const by = rules({}, clockMasks(seen([today]), NOW, rules()));
  expect(passes(by, today, text('Today is Mar 1, 2027'))).toBe(true);
  expect(clockMasks(seen([today]), NOW, by)).toEqual([]);
});

for (const [age, later] of [
  ['2 minutes ago', '4 minutes ago'],
  ['about 1 hour ago', 'yesterday'],
  ['just now', 'a day ago'],
  ['in 2 years', 'in 3 years'],
  ['vor 1 Minute', 'vor 3 Tagen'],
  ['il y a 12 heures', 'hier'],
  ['5 минут назад', '2 часа назад'],
  ['3 分前', '1 時間前'],
] as const)
  test(`masks the age ${age}, and nothing around it`, () => {
    const line = (part: string, total = 59): Widget => text(`Saved ${part} for ${total} euros`);
    const by = rules({}, ageMasks(seen([line(age)]), rules()));
    expect(by.masks.map(({ example }) => example)).toEqual([`Saved «${age}» for 59 euros`]);
    expect([59, 60].map((total) => passes(by, line(age), line(later, total)))).toEqual([true, false]);
  });

test('a length of time is no age', () => {
  const spans = ['Delivered in 3 days', 'Takes 5 minutes', '30 Tage gültig', 'within 2 years', 'Today'];
  expect(ageMasks(seen(spans.map((words) => text(words))), rules())).toEqual([]);
});

test("a masked text that happens to equal its neighbour's is no widget that came or went", () => {
  const footer = (page: string, template: string): State => [
    text(page, { id: `text "${page}"`, place: 'strong' }),
    text(template, { id: `text "${template}"`, place: 'strong[2]' }),
  ];
  const by = learned(footer('16ms', '8ms'), footer('17ms', '9ms'));
  expect(compared(footer('16ms', '8ms'), footer('8ms', '3ms'), by)).toEqual([]);
  expect(compared(footer('16ms', '8ms'), footer('16ms', '8ms').slice(0, 1), by)).toHaveLength(1);
});
