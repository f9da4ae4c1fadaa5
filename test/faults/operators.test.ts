import { expect, test } from '@playwright/test';
import type { MutationOperator } from '../../src/model/mutant.ts';
import { instrumented, pasted } from './run.ts';

/** A source, and then all its mutants of the operator. */
const EXAMPLES: Record<MutationOperator, string[][]> = {
  condition: [
    ['if (a) b', 'if ((a, true)) b', 'if ((a, false)) b'],
    ['while (a) b', 'while ((a, false)) b'],
    ['while (a && b);', 'while ((a, true) && b);', 'while (a && (b, true));', 'while ((a && b, false));'],
    ['a && f()', '(a, true) && f()', '(a, false) && f()'],
    ['x = a || b'],
    ['while (true);'],
  ],
  boundary: [
    ['x = a < b', 'x = a <= b'],
    ['x=(a)>=b', 'x=(a) > b'],
  ],
  equality: [
    ['x = a === b', 'x = a !== b'],
    ['x = a != b', 'x = a == b'],
    ['x = a < b', 'x = a >= b'],
  ],
  logic: [
    ['x = a ?? b', 'x = a && b'],
    ['x = a || b || c', 'x = (a && b) || c', 'x = (a || b) && c'],
    ['if (!a);', 'if (a);'],
    ['x = !!a', 'x = !a'],
    ['x = !a', 'x = !!a'],
    ['x = !(a === b)'],
  ],
  arithmetic: [
    ['x = a+-b', 'x = a - -b'],
    ['x = a % b / c', 'x = a * b / c', 'x = a % b * c'],
    ['x = "a" + b + c'],
    ['x = a * 1 + 0'],
  ],
  update: [['a.b++', 'a.b--'], ['--a', '++a'], ['a += b', 'a += -(b)'], ['a *= b', 'a *= 1 / (b)'], ['a += "b"']],
  literal: [
    ['x = ["a", ""]', 'x = ["", ""]', 'x = ["a", "guirip"]', 'x = []'],
    ['x = { "a": !0 }', 'x = { "a": false }', 'x = {}'],
    ['x = a < 5', 'x = a < 4'],
    ['x = `a` + t`b`', 'x = "" + t`b`'],
    ['"use strict"; (0, a.b)(void 0, typeof a == "string")'],
    ['import a, { "b" as c } from "d" with { type: "json" }; export * from "e"; import("f")'],
  ],
  call: [
    ['f(), a?.g()', 'void 0, a?.g()', 'f(), void 0'],
    ['await f()', 'void 0'],
    ['x = f()'],
    ['if (a) { f() }'],
    ['(function () {})()'],
  ],
  block: [
    ['function f() { return a }', 'function f() {}'],
    ['f = () => a', 'f = () => void 0'],
    [
      'if (a) { b = c } else { var { d, e: [f = g] } = h }',
      'if (a) {} else { var { d, e: [f = g] } = h }',
      'if (a) { b = c } else { var d, f; }',
    ],
    ['if (a) { b = c }'],
    ['function f() { g() }'],
  ],
};

for (const [operator, examples] of Object.entries(EXAMPLES))
  test(`the ${operator} operator`, () => {
    for (const [source = '', ...expected] of examples) {
      const mutants = instrumented(source).mutants.filter((mutant) => mutant.operator === operator);
      expect
        .soft(
          mutants.map((mutant) => pasted(source, mutant)),
          source,
        )
        .toEqual(expected);
    }
  });

test('a mutant has a place, and the same id each time', () => {
  const source = '\r\nx = a ===\n  b';
  const [mutant] = instrumented(source).mutants;
  expect(mutant?.place).toEqual({ file: 'app.js', start: { line: 2, column: 5 }, end: { line: 3, column: 4 } });
  expect(instrumented(source).mutants).toEqual([mutant]);
  expect(instrumented(`${source} `).mutants[0]?.id).not.toBe(mutant?.id);
});
