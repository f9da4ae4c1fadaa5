import { expect, test } from '@playwright/test';
import { traceability, treeTests } from '../../src/criteria/inputs/index.ts';
import type { Condition } from '../../src/model/partitions.ts';
import { refusal } from '../criteria/refusal.ts';

const LOAN = {
  partitions: { Type: ['Fixed', 'Balloon'], Term: ['30', '5'], Amount: ['small', 'large'] },
  invalid: { Term: ['0'], Amount: ['-1'] },
  bases: [{ Amount: 'large' }],
  constraints: [{ when: { Type: ['Balloon'] }, only: { Term: ['5'] } }],
  requirements: { R1: 'one', R2: 'two' },
};

test('each path is a test, which inherits from its nodes and takes the rest from the base', () => {
  const tree = [
    {
      when: { Amount: 'small' },
      requirements: ['R1'],
      expect: { Fee: '0', Rate: '6%' },
      branches: [
        { when: { Term: '5' }, expect: { Rate: '5%' } },
        { when: { Amount: '999' }, requirements: ['R2'] },
      ],
    },
    { when: { Type: 'Balloon' } },
  ];
  expect(treeTests({ ...LOAN, tree })).toEqual([
    { row: { Type: 'Fixed', Term: '5', Amount: 'small' }, expect: { Fee: '0', Rate: '5%' }, requirements: ['R1'] },
    { row: { Type: 'Fixed', Term: '30', Amount: '999' }, expect: { Fee: '0', Rate: '6%' }, requirements: ['R1', 'R2'] },
    { row: { Type: 'Balloon', Term: '5', Amount: 'large' }, expect: {}, requirements: [] },
  ]);
});

for (const [words, node] of [
  [/ruled out by constraint 1/, { when: { Type: 'Balloon', Term: '30' } }],
  [/"Term" cannot be "5" below a node where it is "30"/, { when: { Term: '30' }, branches: [{ when: { Term: '5' } }] }],
  [/invalid blocks in "Term" and "Amount"/, { when: { Term: '0', Amount: '-1' } }],
  [/"R3" is not among the requirements/, { requirements: ['R3'] }],
  [/"Trem" is no partition; the nearest is "Term"/, { when: { Trem: '5' } }],
  [/"fixed" differs from the block "Fixed"/, { when: { Type: 'fixed' } }],
] as [RegExp, Condition][]) {
  test(`a tree is refused with ${words}`, () => {
    expect(refusal(() => treeTests({ ...LOAN, tree: [node] }))).toMatch(words);
  });
}

test('a requirement fails with any of its tests, and passes with all', () => {
  const tests = [['A', 'B', 'C'], ['B'], ['B', 'C']].map((requirements) => ({ requirements }));
  expect(traceability({ D: 'untested', A: 'first' }, tests, [true, false])).toEqual([
    { requirement: 'D', text: 'untested', tests: [], result: 'no-test' },
    { requirement: 'A', text: 'first', tests: [1], result: 'passed' },
    { requirement: 'B', text: '', tests: [1, 2, 3], result: 'failed' },
    { requirement: 'C', text: '', tests: [1, 3], result: 'not-run' },
  ]);
});
