import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { reachOf } from '../../src/instrument/hits.ts';
import { instrument } from '../../src/instrument/instrument.ts';
import { AWKWARD_PROGRAMS, program, SETUP } from './programs.ts';
import { instrumented, newRealm, pasted, run } from './run.ts';

const OFF = { mutant: undefined, loopLimit: 100 };

/** Lists each way in which the instrumented text is not the source, or the source with a mutant pasted in. */
function discrepancies(source: string, execute = run): string[] {
  const { codeFor, mutants } = instrumented(source);
  const [original, measured, off] = [source, codeFor('measure'), codeFor(OFF)].map((code) => execute(code));
  const infected = new Set(reachOf(measured.hits).infected);
  const found: string[] = [];
  const compare = (what: string, actual: unknown, expected: unknown) => {
    const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
    if (got !== wanted) found.push(`${what}: ${got}, not ${wanted}`);
  };
  compare('lines', codeFor('measure').split('\n').length, source.split('\n').length);
  for (const { logged, globals } of [measured, off])
    compare(source, [logged, globals], [original.logged, original.globals]);
  for (const mutant of mutants) {
    const switched = execute(codeFor({ ...OFF, mutant: mutant.number }));
    const text = pasted(source, mutant);
    if (!switched.timedOut) compare(text, switched.logged, execute(text).logged);
    if (!infected.has(mutant.id)) compare(`uninfected ${text}`, switched.logged, original.logged);
  }
  return found;
}

test('awkward programs and their mutants keep their meaning', () => {
  expect(AWKWARD_PROGRAMS.flatMap((source) => discrepancies(source))).toEqual([]);
});

test('so do generated programs', () => {
  const realm = newRealm();
  fc.assert(
    fc.property(program, (source) => expect(discrepancies(source, (code) => realm(SETUP, code))).toEqual([])),
    { seed: 1, numRuns: 50 },
  );
});

test('a mutant is infected only where its value would differ', () => {
  const { codeFor, mutants } = instrumented('function f(a, b) { if (a < b) return a * b; return a - b } f(2, 3)');
  const { covered, infected } = reachOf(run(codeFor('measure')).hits);
  const where = (test: (id: string) => boolean) => mutants.filter(({ id }) => test(id)).map((m) => m.replacement);
  expect(where((id) => !covered.includes(id))).toEqual(['a + b']);
  expect(where((id) => covered.includes(id) && !infected.includes(id))).toEqual(['a <= b', '(a < b, true)']);
});

test('hits come once, in a batch for each synchronous run, whatever the app replaces', () => {
  const { codeFor } = instrumented(`
    function f(a) { for (var i = 0; i < 2; i++) a = a ? 0 : 1 }
    function g() { log(1) }
    Promise.prototype.then = Array.prototype[Symbol.iterator] = Object.is = Promise = Uint8Array = null`);
  const { logged, reports, hits } = run(codeFor('measure'), 'f(1); f(1)', 'f(1)', 'g()');
  expect(logged).toEqual(['number 1']);
  expect(reports.filter((report) => report.hits.length > 0)).toHaveLength(3);
  expect(new Set(hits).size).toBe(hits.length);
});

test('a script runs twice over, and where there is no channel', () => {
  const code = instrumented('var n = (n || 0) + 1; log(n)').codeFor('measure');
  expect(run('delete globalThis.__guirip_hits', code, code)).toMatchObject({
    logged: ['number 1', 'number 2'],
    hits: [],
  });
});

test('an endless loop is stopped and reported, even if the app swallows the error or awaits', () => {
  for (const source of ['for (;;) try { for (;;); } catch {}', '(async () => { while (1) await 0 })().catch(() => {})'])
    expect(run(instrumented(source).codeFor(OFF)).timedOut).toBe(true);
});

test('the limit is on one synchronous run, whose length is measured', () => {
  const { codeFor } = instrumented('function spin(n) { while (n--); }');
  expect(run(codeFor(OFF), 'spin(100)', 'spin(100)').timedOut).toBe(false);
  expect(run(codeFor(OFF), 'spin(100); spin(1)').timedOut).toBe(true);
  expect(run(codeFor('measure'), 'spin(5000)').reports.map(({ loopRun }) => loopRun)).toContain(16384);
});

test('long chains grow the text in proportion, and still run', () => {
  for (const operator of ['+', '&&', '||']) {
    const chain = (length: number) => `var a = 1; if (${Array(length).fill('a').join(operator)}) log(a)`;
    const size = (length: number) => instrumented(chain(length)).codeFor('measure').length;
    expect(size(200)).toBeLessThan(2.2 * size(100));
    expect(run(instrumented(chain(2000)).codeFor('measure')).logged).toEqual(['number 1']);
  }
});

test('says why a script cannot be parsed, as the kind that it is nearest to', () => {
  expect(instrument('import a from "a"; let 1', { name: 'app.js' })).toEqual({
    status: 'unparsable',
    message: "The keyword 'let' is reserved",
    offset: 19,
  });
});
