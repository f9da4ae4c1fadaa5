import { expect, test } from '@playwright/test';
import { differingPieces } from '../../src/change/replies.ts';

const from = (port, ...texts) => ({ texts, origins: [`http://app.test:${port}`] });
const page = (port, tip, rest) =>
  `<script>track(${port})</script><a href="http://app.test:${port}/x">Home</a><p>${tip}</p><p>Made in ${port % 7}ms</p>${rest}`;

test('replies differ in what one server always says and the other never', () => {
  const golden = from(81, page(81, 'Tip A', '<p>Open</p>'), page(81, 'Tip B', '<p>Open</p>'));
  const candidate = (rest) => from(82, page(82, 'Tip C', rest), page(82, 'Tip D', rest));
  expect(differingPieces({ golden, candidate: candidate('<p>Open</p>') })).toEqual([]);
  expect(differingPieces({ golden, candidate: candidate('<p>Shut</p>') })).toEqual(['<p>Open', '<p>Shut']);
});

test('a reply in JSON differs by its fields', () => {
  const [golden, candidate] = [from(81, '[{"id":4,"unit":"kg"}]'), from(82, '[{"id":5,"unit":"lb"}]')];
  expect(differingPieces({ golden, candidate })).toEqual(['"unit":"kg"', '"unit":"lb"']);
});
