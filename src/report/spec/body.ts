import { GESTURES } from '../../model/gestures/index.ts';
import { type Expectation, isOfState, type SpecPlan, type SpecStep } from '../../model/spec-plan.ts';
import { TYPED_WORDS } from '../../model/template.ts';
import { assertionLines } from './assertions.ts';
import { EffectWriter } from './effects.ts';
import { gestureLines } from './gestures.ts';
import { stringLiteral } from './literals.ts';
import { WindowNames } from './windows.ts';

export function expectationsIn({ expectations, proof }: SpecStep): Expectation[] {
  return [...expectations, ...(proof?.expectations ?? [])];
}

/** The statements of one test. `loading` opens the start page. */
export function bodyLines(specPlan: SpecPlan, loading: string[]): string[] {
  const body = new Body(loading);
  return specPlan.flatMap((move) => body.linesOf(move));
}

class Body {
  private readonly windows = new WindowNames();
  private readonly effects = new EffectWriter();
  private answer: string | undefined;

  constructor(private readonly loading: string[]) {}

  linesOf(move: SpecStep): string[] {
    const { windows, effects } = this;
    const { step } = move;
    const page = windows.newest;
    const brackets = [
      ...(move.upload ? [effects.upload(move.upload, page)] : []),
      ...move.awaits.map((request) => effects.reply(request, page)),
      ...expectationsIn(move).flatMap((one) => (isOfState(one) ? [] : effects.bracket(one, page))),
    ];
    const gesture = step ? gestureLines(step, move, windows) : this.loading;
    const assertions = (expectations: Expectation[] = []): string[] =>
      expectations.filter(isOfState).flatMap((expectation) => assertionLines(expectation, windows));
    const settles = move.proof?.expectations.some(isOfState);
    const leavesPointer = step && GESTURES[step.gesture].pointer === 'clicks' && !step.stay;
    return [
      ...this.answering(move, page),
      ...brackets.flatMap(({ before }) => before),
      ...this.withWindows(
        move,
        gesture ?? [`test.fixme(true, ${stringLiteral(`No locator was found to ${step?.label}`)});`],
      ),
      ...brackets.flatMap(({ after }) => after),
      ...(leavesPointer && settles ? [`await ${windows.newest}.mouse.move(-1, 0);`] : []),
      ...assertions(move.expectations),
      ...(settles ? [`await settle(${windows.newest});`] : []),
      ...assertions(move.proof?.expectations),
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

  private answering(move: SpecStep, page: string): string[] {
    const { step, opensDialog } = move;
    const answer = `${page}.on('dialog', (dialog) => dialog.${step?.dismiss ? 'dismiss()' : `accept('${TYPED_WORDS[0]}')`});`;
    const mayOpen = opensDialog || expectationsIn(move).some((one) => 'role' in one && one.role === 'native dialog');
    if (!mayOpen || answer === this.answer) return [];
    const forgetting = this.answer ? [`${page}.removeAllListeners('dialog');`] : [];
    this.answer = answer;
    return [...forgetting, answer];
  }
}
