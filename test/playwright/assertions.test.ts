import { expect } from '@playwright/test';
import { findingOf, judge } from '../../oracles/index.ts';
import { EvidenceCollector } from '../../replayer/evidence/collector.ts';
import { play } from '../../replayer/record/play.ts';
import { Workers } from '../../src/browser/pool/workers.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { OWN_PROPERTIES, PROPERTIES, SCREEN_PROPERTIES } from '../../src/model/properties/index.ts';
import { CRASH_KINDS, EFFECT_ROLES } from '../../src/model/state.ts';
import { findingSpec } from '../../src/report/spec/file.ts';
import { write } from '../cli/run.ts';
import { playwright } from '../support/playwright.ts';
import { test } from '../support/site.ts';
import { BY_GESTURE, DIFFERENCES, UNREACHABLE } from './differences.ts';

test.describe.configure({ timeout: 300_000 });

const config = parseConfig({ workers: 1, compare: { properties: [...PROPERTIES] } });
const rules = { compare: config.compare, masks: [], oracles: [] };
const GO = { gesture: 'click', widget: 'button "Go"', event: 'go', label: 'go' };
const PROVEN = 'tried on both builds: they pass on the golden build and fail on the candidate';

/** Serves each case at `?case=N`. Gives the builds' addresses, and the spec of each case's difference of its `kind`. */
async function specsOf(serve, cases) {
  const routes = {
    '/': (response, { url }, faulty) => {
      const { html, script } = cases[/\d+/.exec(url)?.[0] ?? 0];
      response.setHeader('content-type', 'text/html').end(`<!doctype html><button id="go">Go</button>${html}
        <script>const wrong = ${faulty}; go.onclick = () => { ${script} }</script>`);
    },
    '/slow': (response) => setTimeout(() => response.end(), 300),
    '/fail': (response) => response.writeHead(500).end(),
  };
  const urls = { golden: (await serve('', routes)).url, candidate: (await serve('', routes, true)).url };
  await using workers = new Workers({ config });
  const specs = [];
  for (const [number, { kind, title, more = [], oracle }] of cases.entries()) {
    const start = `?case=${number}`;
    const [golden, candidate] = await Promise.all(Object.values(urls).map((url) => openBuild(url + start)));
    const steps = [GO, ...more.map((step) => ({ ...step, event: step.gesture, label: step.gesture }))];
    const expected = await workers.run(golden, {}, (session) => play(session, steps));
    const actual = await workers.run(candidate, { impatient: true }, (session) => play(session, steps, expected));
    const isOfKind = ({ property, place }) => (EFFECT_ROLES.includes(place) ? place : property) === kind;
    const differences = actual.stuck
      ? [{ kind: 'unreachable', widget: '', place: '', property: 'step', actual: actual.stuck }]
      : judge(expected.observations.at(-1), actual.observations.at(-1), {
          ...rules,
          oracles: oracle ? [oracle] : [],
        }).differences.filter(isOfKind);
    expect(differences, title).not.toEqual([]);
    const finding = findingOf(steps, differences);
    const evidenceCollector = new EvidenceCollector(finding, { expected, actual }, rules);
    const { specPlan } = await evidenceCollector.collect(
      { runner: workers, golden, candidate },
      { trace: false, spec: true },
    );
    specs.push(findingSpec(finding, specPlan, { config, start }));
  }
  return { urls, specs };
}

async function outcomesOf({ urls, specs }, expectsFailure = true) {
  for (const [number, spec] of specs.entries()) {
    await write(`specs/${number}.ts`, spec);
    // Playwright starts a new worker after each failure that it was not told to expect.
    await write(
      `specs/${number}.spec.mjs`,
      `import { test } from '@playwright/test';
      test.beforeEach(({}, info) => info.fail(${expectsFailure} && info.project.name === 'candidate'));
      await import('./${number}.ts');`,
    );
  }
  return playwright('specs', urls);
}

const casesOf = (kind, named) =>
  Object.entries(named).map(([name, one]) => ({ ...one, kind, title: `${kind}: ${name}` }));
const casesIn = (kinds) => kinds.flatMap((kind) => casesOf(kind, DIFFERENCES[kind] ?? {}));

test('every kind of difference has a case', () => {
  // A page crash has a hang's assertion, and no page can bring one about in a short time.
  const crashes = CRASH_KINDS.filter((kind) => kind !== 'page crash');
  expect(Object.keys(DIFFERENCES)).toEqual(['presence', 'order', ...PROPERTIES, ...EFFECT_ROLES, ...crashes]);
});

for (const [what, cases] of Object.entries({
  widgets: casesIn(['presence', 'order', ...OWN_PROPERTIES]),
  'what is on the screen': casesIn(SCREEN_PROPERTIES),
  'what a gesture did': casesOf('text', BY_GESTURE),
  'effects, crashes and steps': [...casesIn([...EFFECT_ROLES, ...CRASH_KINDS]), ...casesOf('step', UNREACHABLE)],
}))
  test(`a spec passes on the golden build and fails on the candidate, for each difference in ${what}`, async ({
    serve,
  }) => {
    const made = await specsOf(serve, cases);
    const outcomes = await outcomesOf(made);
    const judged = cases.map(({ title }, number) => ({
      title,
      isProven: made.specs[number].includes(PROVEN),
      ...Object.fromEntries(
        outcomes.filter(({ file }) => Number.parseInt(file, 10) === number).map(({ build, status }) => [build, status]),
      ),
    }));
    expect(judged).toEqual(
      cases.map(({ title }) => ({ title, isProven: true, golden: 'passed', candidate: 'failed' })),
    );
  });

test('a spec with no assertion that tells the builds apart says so, and passes on neither', async ({ serve }) => {
  // Both builds show Done, which a spec can wait for. Only a user's oracle sees that the faulty one drew a number.
  const oracle = (actual, expected) =>
    actual.draws === expected.draws ? [] : [{ kind: 'state', widget: 'page', place: 'page', property: 'draws' }];
  const script = "it.textContent = 'Done'; wrong && Math.random()";
  const made = await specsOf(serve, [{ kind: 'draws', html: '<p id="it"></p>', script, oracle }]);
  expect(made.specs[0]).toContain('// No assertion was found that tells the builds apart');
  expect(made.specs[0]).not.toContain('fail on the candidate');
  expect((await outcomesOf(made, false)).map(({ status }) => status)).toEqual(['skipped', 'skipped']);
});
