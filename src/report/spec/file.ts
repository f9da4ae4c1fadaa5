import { type Config, heldStill } from '../../model/config.ts';
import { pictureHash } from '../../model/evidence.ts';
import type { Finding } from '../../model/finding.ts';
import type { Located, Transcript } from '../../model/transcript.ts';
import { testTitles } from '../titles.ts';
import { indented, paragraphs } from '../words.ts';
import { bodyLines } from './body.ts';
import { comment, objectLiteral, stringLiteral } from './literals.ts';
import { setupCode } from './setup.ts';
import { backgroundBehind, decorationOn, pageBox } from './styles.ts';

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

export function findingSpec({ id, kind, summary }: Finding, transcript: Transcript, settings: SpecSettings): string {
  // A step that cannot be taken fails by itself.
  const isJudged = kind === 'unreachable' || transcript.at(-1)?.expectations.length !== 0;
  const about = [`Finding ${id}: ${summary}`, 'It passes on the golden build and fails on the candidate.'];
  return specOf(
    about,
    [transcript],
    settings,
    isJudged ? [] : [`test.fixme(true, ${stringLiteral(`Add an assertion for: ${summary}`)});`],
  );
}

export function suiteSpec(transcripts: readonly Transcript[], settings: SpecSettings): string {
  return specOf(['Recorded tests. Each expects what the golden build showed after its steps.'], transcripts, settings);
}

function specOf(
  about: string[],
  transcripts: readonly Transcript[],
  settings: SpecSettings,
  ending: string[] = [],
): string {
  const { page, setup, login, storageState, http } = settings.config;
  const { lines, variables } = setupCode(setup);
  const loading = [`await page.goto(${stringLiteral(settings.start)});`, ...lines];
  const titleOf = testTitles();
  const tests = transcripts.map((transcript) => {
    const heading = `test(${stringLiteral(titleOf(transcript.flatMap(({ step }) => step ?? [])))}, async ({ page }) => {`;
    return [heading, ...indented([...bodyLines(transcript, loading), ...ending]), '});'];
  });
  const code = tests.flat().join('\n');
  const needsLogin = login.steps || login.module || storageState || http.credentials;
  const use = objectLiteral({
    viewport: objectLiteral(page.viewport),
    locale: page.locale ? stringLiteral(page.locale) : undefined,
    timezoneId: page.timeZone ? stringLiteral(page.timeZone) : undefined,
  });
  return `${paragraphs([
    [
      comment(`${SPEC_MARK}: set baseURL to the build's address${needsLogin ? ', and start logged in' : ''}.`),
      ...(variables.length > 0 ? [comment(`Set ${variables.join(', ')} in the environment.`)] : []),
      ...about.map(comment),
      "import { expect, test } from '@playwright/test';",
    ],
    [`test.use(${use});`, ...(tests.length > 1 ? ["test.describe.configure({ mode: 'parallel' });"] : [])],
    preparation(transcripts, code, settings.config),
    ...tests,
    ...[pictureHash, backgroundBehind, decorationOn, pageBox]
      .filter(({ name }) => code.includes(`.evaluate(${name}`))
      .map((helper) => [String(helper).replace('(element', '(element: Element')]),
  ])}\n`;
}

function preparation(transcripts: readonly Transcript[], code: string, config: Config): string[] {
  const { date } = heldStill(config);
  const moves = transcripts.flat();
  const located = moves.flatMap(({ at, onto, expectations }): (Located | undefined)[] => [
    at,
    onto,
    ...expectations.map((expectation) => ('at' in expectation ? expectation.at : undefined)),
  ]);
  // Playwright's clock keeps an exception in a timer from being reported.
  const watchesErrors = moves.some(({ expectations }) => expectations.some(({ of }) => of === 'no crash'));
  const needsClock = code.includes('.clock.') || (date && !watchesErrors);
  const lines = [
    ...(needsClock
      ? [`await context.clock.install(${objectLiteral({ time: date ? stringLiteral(date) : undefined })});`]
      : []),
    ...(located.some((at) => at?.facts?.isShut) ? OPEN_ROOTS : []),
  ];
  return lines.length > 0 ? ['test.beforeEach(async ({ context }) => {', ...indented(lines), '});'] : [];
}
