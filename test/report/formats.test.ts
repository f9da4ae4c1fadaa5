import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { collapse } from '../../ripper/graph/collapse.ts';
import { parseConfig } from '../../src/config/load.ts';
import { junitOf } from '../../src/report/ci/junit.ts';
import { markdownOf } from '../../src/report/ci/markdown.ts';
import { dotOf } from '../../src/report/data/dot.ts';
import { mermaidOf } from '../../src/report/data/mermaid.ts';
import { closeUpsOf } from '../../src/report/html/findings/close-ups.ts';
import { markAgainst } from '../../src/report/html/findings/marking.ts';
import { pack, unpack } from '../../src/report/packing.ts';
import { findingSpec } from '../../src/report/spec/file.ts';
import { completeModel, EDITOR, finding, reportDataOf, shot, tainted } from './samples.ts';

const TRAPS = [
  ...'"\'`\\|&<>#;%\n\r\0\u001b\ud800\uffff\u2028',
  ...['```', '</script>', '<!--', ']]>', '&lt;', '\\N', '@octocat', '[a](http://x.test)', 'direction TB', '$$x$$'],
];
const hostile = fc.string({ unit: fc.oneof(fc.constantFrom(...TRAPS), fc.string({ unit: 'binary', maxLength: 2 })) });
const data = reportDataOf([finding('a1')]);

/** Whatever an app says, what stands around its text stays the same. */
function expectSameFrame(write: (text: string) => string, texts: RegExp): void {
  const frameOf = (text: string) => write(text).replace(texts, '…');
  fc.assert(
    fc.property(hostile, (text) => expect(frameOf(`x${text}`)).toBe(frameOf('x'))),
    { seed: 1 },
  );
}

test('DOT has a cluster for each window, and the EIG has no structural event', () => {
  const { model, graph } = data.gui;
  expect(dotOf(model, graph, 'efg')).toContain('e0 [label="Edit", style="rounded,filled,dashed"];');
  expect(dotOf(model, graph, 'eig')).toContain(`
  subgraph cluster_1 {
    label="Edit menu";
    e1 [label="Copy"];
    e2 [label="Paste"];
  }
  e0 -> { e0 e1 e2 };
  e1 -> { e0 e1 e2 };
  e2 -> { e1 e2 };
}`);
});

test('Mermaid has each edge while it can draw them, and then counts them between windows', () => {
  const small = mermaidOf(EDITOR, collapse(EDITOR), 'efg');
  expect(small).toContain('subgraph w0 ["main"]\n    e0(["Edit"])\n    e1["Save"]\n  end');
  expect(small.match(/-->/g)).toHaveLength(7);
  const model = completeModel(250);
  const large = mermaidOf(model, { events: [] }, 'efg');
  expect(large).toContain('500 of 600 links');
  expect(large.match(/w\d+ -->\|100\| w\d+/g)).toHaveLength(500);
});

test("an app's text stays text in DOT and Mermaid", () => {
  const written = (write: typeof dotOf) => (text: string) => {
    const { model, graph } = tainted(data.gui, text);
    return write(model, graph, 'efg');
  };
  expectSameFrame(written(dotOf), /label="(?:[^"\\&\p{Cc}]|\\["\\]|&amp;)*"/gu);
  expectSameFrame(written(mermaidOf), /"(?:(?!direction )[\p{L}\p{N} ]|#\d+;)*"/gu);
});

test('JUnit fails for a finding, passes for an event that ran, and skips the rest', () => {
  const xml = junitOf(data);
  expect(xml).toContain('<testsuites name="guirip" tests="5" failures="1" errors="0" time="4.000">');
  expect(xml).toContain('<failure type="state" message="The count of a1 is wrong">1. click Edit\n2. click Paste');
  expect(xml).toContain('name="Copy" time="0"></testcase>');
  expect(xml).not.toContain('name="Paste"');
  expect(xml).toContain('name="Log out" time="0"><skipped message="it would end the session"/>');
  expect(xml).toContain('<skipped message="Flaky.');
  expect(junitOf({ builds: data.builds, findings: [] })).toContain('tests="1" failures="0"');
});

test("an app's text stays text in JUnit, and has no character that XML forbids", () => {
  const text = String.raw`(?:[^<>"&\p{Cc}\p{Cs}\ufffe\uffff]|&#(?:34|38|60|62);)*`;
  const texts = new RegExp(String.raw`(?:name|message)="${text}"|>(?:${text}\n)+${text}</failure>`, 'gu');
  expectSameFrame((words) => junitOf(tainted(data, words)), texts);
});

test('Markdown gives the verdict, the steps and the commands', () => {
  const markdown = markdownOf(data);
  expect(markdown).toMatch(
    /^<!-- guirip-summary -->\n## guirip: ❌ 1 finding: ran 3 of 4 events \(75%\)\n\n`new` against `old`: 7 tests/,
  );
  expect(markdown).toContain('1. `click Edit`\n2. `click Paste`');
  expect(markdown).toContain('\n\n    guirip approve a1\n');
  expect(markdown).toContain('Flaky: 1 difference. Not tested: 1 event. Masked: 1 value.');
  expect(markdownOf({ builds: { candidate: 'new' }, findings: [] })).toBe(
    '<!-- guirip-summary -->\n## guirip: ✅ No findings: compared two snapshots of one page\n\n`new`.\n',
  );
});

test('Markdown and JUnit list what is folded into a finding', () => {
  const findings = [{ ...data.findings[0], foldedSentences: ['sum is 2 (after click Add)'] }];
  expect(markdownOf({ ...data, findings })).toContain('Put down to the same cause:\n- `sum is 2 (after click Add)`');
  expect(junitOf({ ...data, findings })).toContain('sum is 2 (after click Add)');
});

test("an app's text stands only in code in Markdown", () => {
  expectSameFrame((text) => markdownOf(tainted(data, text)), /`` (?:(?!``).)+ ``|`[^`\n\r]+`|(?<=\n\n) {4}.*/g);
});

test('Markdown fits in a comment, and says how many findings it leaves out', () => {
  const findings = Array.from({ length: 500 }, (_, n) => finding(`a${n}`));
  for (const text of ['\0'.repeat(500), 'long '.repeat(100)]) {
    const markdown = markdownOf(tainted(reportDataOf(findings), text));
    expect(markdown.length).toBeLessThan(65_536);
    const untold = Number(/and (\d+) more findings/.exec(markdown)?.[1]);
    expect(markdown.match(/^\*\*\d+\.\*\*/gm)).toHaveLength(500 - untold);
  }
});

test('packed data cannot end its script element, and unpacks to what it was', () => {
  fc.assert(
    fc.property(hostile, (text) => {
      const packable = tainted({ builds: data.builds, findings: data.findings }, text);
      expect(pack(packable)).not.toContain('<');
      expect(unpack(Buffer.from(pack(packable)).toString())).toEqual(packable);
    }),
    { seed: 1 },
  );
});

test('the whole words that differ are marked, amid a little of what is the same', () => {
  expect(markAgainst('has 12 words', 'has 13 words')).toEqual({ before: 'has ', differing: '12', after: ' words' });
  expect(markAgainst('a a', 'a a a')).toEqual({ before: 'a a', differing: '', after: '' });
  const long = (word: string) => `${'same '.repeat(99)}${word}${' same'.repeat(99)}`;
  expect(Object.values(markAgainst(long('old'), long('new'))).join('|')).toMatch(/^….{60}\|old\|.{60}…$/);
});

test('widgets that are near share a close-up, which stays inside the picture', () => {
  const at = (x: number, y: number) => ({ x, y, width: 20, height: 20 });
  expect(closeUpsOf([{ ...shot, boxes: [at(0, 0), at(60, 30), at(1250, 690), at(10, 5000)] }])).toEqual([
    { x: 0, y: 0, width: 400, height: 225 },
    { x: 880, y: 495, width: 400, height: 225 },
  ]);
});

test('JUnit has a case for a field and none for its values, so a field with a finding does not pass', () => {
  const ran = [['type into Age := max', 'type into Name := empty']];
  const blamed = finding('a1', { steps: [{ gesture: 'type', event: 'type into Age', label: 'type 99' }] });
  const names = junitOf(reportDataOf([blamed], EDITOR, ran)).match(/(?<=events" name=")type[^"]*/g);
  expect(names).toEqual(['type into Name']);
});

test("a spec's header claims only what was tried", () => {
  const move = { windows: 1, awaits: [], expectations: [] };
  const title = { of: 'page', window: 0, property: 'name', value: ['Done'] };
  const specOf = (last) => {
    const specPlan = [move, { ...move, step: { gesture: 'reload', event: 'reload', label: 'reload' }, ...last }];
    return findingSpec(finding('a1'), specPlan, { config: parseConfig({}), start: '' });
  };
  const triedOn = (...builds) => ({ proof: { expectations: [title], triedOn: builds } });
  expect(specOf(triedOn('golden', 'candidate'))).toContain('they pass on the golden build and fail on the candidate');
  expect(specOf(triedOn('candidate'))).toContain('fail there. They were not tried on a golden build');
  expect(specOf(triedOn())).toContain('not tried on the candidate, and may pass there');
  expect(specOf(triedOn())).not.toContain('test.fixme');
  // What both builds show is no proof.
  expect(specOf({ expectations: [title] })).toMatch(/No assertion was found.*test\.fixme\(true/s);
  const step = { gesture: 'click', widget: 'box', event: 'click', label: 'click box' };
  expect(specOf({ step, ...triedOn('golden', 'candidate') })).toMatch(/No locator was found for.*test\.fixme\(true/s);
});

test("a spec takes the setup's secrets from the environment, and its other values as they are", () => {
  const fill = { Title: 'Plan', 'Password hint': 'a bird', 'Password (again)': 'sw4llow', 'API key': 'k-1' };
  const setup = [{ goto: '/open?page=2&token=t0ps3cret' }, { fill }, { fill: { Password: `\${VAULT}` } }];
  const specPlan = [{ windows: 1, awaits: [], expectations: [], plainFields: ['Title', 'Password hint', 'API key'] }];
  const spec = findingSpec(finding('a1'), specPlan, { config: parseConfig({ setup }), start: '' });
  expect(spec).toContain("page.goto('./open?page=2&token=' + String(process.env['GUIRIP_TOKEN']))");
  expect(spec.match(/(?<=\.fill\().*(?=\);)/g)).toEqual([
    "'Plan'",
    "'a bird'",
    "String(process.env['GUIRIP_PASSWORD_AGAIN'])",
    "String(process.env['GUIRIP_API_KEY'])",
    "String(process.env['VAULT'])",
  ]);
  expect(spec).toContain('// Set GUIRIP_TOKEN, GUIRIP_PASSWORD_AGAIN, GUIRIP_API_KEY, VAULT in the environment.');
});
