import { GESTURES } from '../../model/gestures/index.ts';
import { type Expectation, isOfState, type SpecPlan, type SpecStep } from '../../model/spec-plan.ts';
import { TYPED_WORDS } from '../../model/template.ts';
import { assertionLines } from './assertions.ts';
import { EffectWriter } from './effects.ts';
import { gestureLines } from './gestures.ts';
import { stringLiteral } from './literals.ts';
import { disruptionBracket } from './network.ts';
import { WindowNames } from './windows.ts';

export function expectationsIn({ expectations, proof }: SpecStep): Expectation[] {
  return [...expectations, ...(proof?.expectations ?? [])];
}

/** The statements of one test. `loading` opens the start page. */
export function bodyLines(specPlan: SpecPlan, loading: string[], hasTouch: boolean): string[] {
  const body = new Body(loading, hasTouch);
  const disrupts = specPlan.findIndex(({ step }) => step?.disruption);
  // Playwright's clock, which settling needs, keeps an exception in a timer from being reported.
  const maySettle = disrupts >= 0 && !specPlan.flatMap(expectationsIn).some(({ of }) => of === 'no crash');
  return specPlan.flatMap((specStep, index) => body.linesOf(specStep, maySettle && index >= disrupts));
}

class Body {
  private readonly windows = new WindowNames();
  private readonly effects = new EffectWriter();
  private answer: string | undefined;

  constructor(
    private readonly loading: string[],
    private readonly hasTouch: boolean,
  ) {}

  /** Where the order of replies matters, each step `mustSettle` before the next. */
  linesOf(specStep: SpecStep, mustSettle: boolean): string[] {
    const { windows, effects } = this;
    const { step } = specStep;
    const page = windows.newest;
    const brackets = [
      ...(specStep.upload ? [effects.upload(specStep.upload, page)] : []),
      ...(step?.disruption ? [disruptionBracket(step.disruption, specStep.disruptedCalls ?? 1, page)] : []),
      ...specStep.awaits.map((request) => effects.reply(request, page)),
      ...expectationsIn(specStep).flatMap((one) => (isOfState(one) ? [] : effects.bracket(one, page))),
    ];
    const gesture = step ? gestureLines(step, specStep, windows, this.hasTouch) : this.loading;
    const assertions = (expectations: Expectation[] = []): string[] =>
      expectations.filter(isOfState).flatMap((expectation) => assertionLines(expectation, windows));
    const settles = mustSettle || specStep.proof?.expectations.some(isOfState);
    const leavesPointer = step && GESTURES[step.gesture].pointer === 'clicks' && !step.stay;
    return [
      ...this.answering(specStep, page),
      ...brackets.flatMap(({ before }) => before),
      ...this.withWindows(
        specStep,
        gesture ?? [`test.fixme(true, ${stringLiteral(`No locator was found to ${step?.label}`)});`],
      ),
      ...brackets.flatMap(({ after }) => after),
      ...(leavesPointer && settles ? [`await ${windows.newest}.mouse.move(-1, 0);`] : []),
      ...assertions(specStep.expectations),
      ...(settles ? [`await settle(${windows.newest});`] : []),
      ...assertions(specStep.proof?.expectations),
      ...(step?.disruption ? ['network.endStep();'] : []),
    ];
  }

  private withWindows({ windows: count }: SpecStep, gesture: string[]): string[] {
    const { windows } = this;
    windows.keep(count);
    if (count === windows.count) return gesture;
    const popup = windows.add();
    return [
      `const ${popup}Opened = page.context().waitForEvent('page');`,
      ...gesture,
      `const ${popup} = await ${popup}Opened;`,
    ];
  }

  private answering(specStep: SpecStep, page: string): string[] {
    const { step, opensDialog } = specStep;
    const answer = `${page}.on('dialog', (dialog) => dialog.${step?.dismiss ? 'dismiss()' : `accept('${TYPED_WORDS[0]}')`});`;
    const mayOpen =
      opensDialog || expectationsIn(specStep).some((one) => 'role' in one && one.role === 'native dialog');
    if (!mayOpen || answer === this.answer) return [];
    const forgetting = this.answer ? [`${page}.removeAllListeners('dialog');`] : [];
    this.answer = answer;
    return [...forgetting, answer];
  }
}
