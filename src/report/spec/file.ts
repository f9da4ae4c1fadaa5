import { type Config, heldStill } from '../../config/schema.ts';
import { answerFilePickers } from '../../model/file-pickers.ts';
import type { Finding } from '../../model/finding.ts';
import { PROBES } from '../../model/probes.ts';
import { isOutsidePage } from '../../model/result-source.ts';
import type { Located, Proof, SpecPlan } from '../../model/spec-plan.ts';
import { quote } from '../../model/text.ts';
import { testTitles } from '../titles.ts';
import { indented, paragraphs } from '../words.ts';
import { bodyLines, expectationsIn } from './body.ts';
import { lacksLocator } from './gestures.ts';
import { helpersOf, usesSettle } from './helpers.ts';
import { comment, objectLiteral, stringLiteral } from './literals.ts';
import { networkSetup, usesNetwork } from './network.ts';
import { setupCode } from './setup.ts';

/** By this a later run knows the files that it may replace. */
const SPEC_MARK = 'guirip-spec';

const OPEN_ROOTS = [
  comment('Playwright looks into open shadow roots only.'),
  'await context.addInitScript(() => {',
  '  const { attachShadow } = Element.prototype;',
  '  Element.prototype.attachShadow = function (init) {',
  "    return attachShadow.call(this, { ...init, mode: 'open' });",
  '  };',
  '});',
];

export interface SpecSettings {
  /** As it was written, with the names of the environment's secrets and not their values. */
  config: Config;
  /** The start page, relative to `baseURL`. */
  start: string;
}

export function findingSpec(finding: Finding, specPlan: SpecPlan, settings: SpecSettings): string {
  const { id, summary, differences } = finding;
  const proof = specPlan.find((specStep) => specStep.proof?.expectations.length)?.proof;
  const ending = proof ? [] : [`test.fixme(true, ${stringLiteral(`Add an assertion for: ${summary}`)});`];
  const unchecked = notChecked(differences.filter(isOutsidePage).map(({ widget }) => widget));
  const known = differences.every(isOutsidePage) ? 'So it is skipped after its steps.' : whatIsKnown(specPlan, proof);
  return specOf([`Finding ${id}: ${summary}`, ...unchecked, known], [specPlan], settings, ending);
}

function notChecked(outputs: readonly string[]): string[] {
  return outputs.length > 0 ? [`This spec sees only the page, and does not check ${outputs.join(' or ')}.`] : [];
}

function whatIsKnown(specPlan: SpecPlan, proof: Proof | undefined): string {
  if (specPlan.some(lacksLocator)) return 'No locator was found for one of its steps, so this spec is skipped there.';
  if (!proof) return 'No assertion was found that tells the builds apart, so this spec is skipped after its steps.';
  if (!proof.triedOn.includes('candidate'))
    return 'Its last assertions were not tried on the candidate, and may pass there.';
  return proof.triedOn.includes('golden')
    ? 'Its last assertions were tried on both builds: they pass on the golden build and fail on the candidate.'
    : 'Its last assertions were tried on the candidate, and fail there. They were not tried on a golden build.';
}

export function suiteSpec(specPlans: readonly SpecPlan[], settings: SpecSettings): string {
  const outside = settings.config.forms.flatMap(({ sources = {} }) =>
    Object.keys(sources).map((label) => quote(label)),
  );
  const about = ['Recorded tests. Each expects what the golden build showed after its steps.', ...notChecked(outside)];
  return specOf(about, specPlans, settings);
}

function specOf(
  about: string[],
  specPlans: readonly SpecPlan[],
  settings: SpecSettings,
  ending: string[] = [],
): string {
  const { page, setup, login, storageState, http } = settings.config;
  const { lines, variables } = setupCode(setup, specPlans[0]?.[0]?.plainFields ?? []);
  const loading = [`await page.goto(${stringLiteral(settings.start)});`, ...lines];
  const titleOf = testTitles();
  const tests = specPlans.map((specPlan) => {
    const steps = specPlan.flatMap(({ step }) => step ?? []);
    const device = specPlan.find(({ emulation }) => emulation)?.emulation;
    const { hasTouch = false, userAgent } = device ?? {};
    const network = usesNetwork(steps) ? [networkSetup(settings.start)] : [];
    const heading = `test(${stringLiteral(titleOf(steps))}, async ({ page${network.length > 0 ? ', baseURL' : ''} }) => {`;
    const test = [heading, ...indented([...network, ...bodyLines(specPlan, loading, hasTouch), ...ending]), '});'];
    const use = `test.use(${objectLiteral({ hasTouch, userAgent: userAgent && stringLiteral(userAgent) })});`;
    return device ? ['test.describe(() => {', ...indented([use, ...test]), '});'] : test;
  });
  const code = tests.flat().join('\n');
  const needsLogin = login.steps || login.module || storageState || http.credentials;
  const use = objectLiteral({
    viewport: objectLiteral(page.viewport),
    locale: page.locale ? stringLiteral(page.locale) : undefined,
    timezoneId: page.timeZone ? stringLiteral(page.timeZone) : undefined,
    permissions: code.includes(`(${PROBES.clipboardText.name}`) ? "['clipboard-read', 'clipboard-write']" : undefined,
  });
  const prepared = preparation(specPlans, code, settings.config);
  return `${paragraphs([
    [
      comment(`${SPEC_MARK}: set baseURL to the build's address${needsLogin ? ', and start logged in' : ''}.`),
      ...(variables.length > 0 ? [comment(`Set ${variables.join(', ')} in the environment.`)] : []),
      ...about.map(comment),
      "import { expect, test } from '@playwright/test';",
    ],
    [`test.use(${use});`, ...(tests.length > 1 ? ["test.describe.configure({ mode: 'parallel' });"] : [])],
    prepared,
    ...tests,
    ...helpersOf(
      [...prepared, code].join('\n'),
      specPlans.flat().flatMap(({ step }) => step ?? []),
    ),
  ])}\n`;
}

function preparation(specPlans: readonly SpecPlan[], code: string, config: Config): string[] {
  const { date } = heldStill(config);
  const specSteps = specPlans.flat();
  const expectations = specSteps.flatMap(expectationsIn);
  const located: (Located | undefined)[] = [
    ...specSteps.flatMap(({ at, onto }) => [at, onto]),
    ...expectations.map((expectation) => ('at' in expectation ? expectation.at : undefined)),
  ];
  const isShut = located.some((at) => at?.facts?.isShut) || specSteps.some(({ proof }) => proof?.isShut);
  // Playwright's clock keeps an exception in a timer from being reported.
  const watchesErrors = expectations.some(({ of }) => of === 'no crash');
  const needsClock = code.includes('.clock.') || usesSettle(code) || (date && !watchesErrors);
  const lines = [
    ...(needsClock
      ? [`await context.clock.install(${objectLiteral({ time: date ? stringLiteral(date) : undefined })});`]
      : []),
    ...(isShut ? OPEN_ROOTS : []),
    ...(specSteps.some(({ usesFilePickers }) => usesFilePickers)
      ? [`await context.addInitScript(${answerFilePickers.name});`]
      : []),
  ];
  return lines.length > 0 ? ['test.beforeEach(async ({ context }) => {', ...indented(lines), '});'] : [];
}
