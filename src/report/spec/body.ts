import { STYLE_PROPERTIES } from '../../model/state.ts';
import { TYPED_WORDS } from '../../model/template.ts';
import { HORIZON_MS } from '../../model/time.ts';
import type { Expectation, Move, Transcript } from '../../model/transcript.ts';
import { assertionLines, type OfState } from './assertions.ts';
import { EffectWriter } from './effects.ts';
import { gestureLines } from './gestures.ts';
import { stringLiteral } from './literals.ts';
import { WindowNames } from './windows.ts';

const OF_STATE: Expectation['of'][] = ['count', 'order', 'picture', 'property', 'page'];

function isOfState(expectation: Expectation): expectation is OfState {
  return OF_STATE.includes(expectation.of);
}

/** The statements of one test. `loading` opens the start page. */
export function bodyLines(transcript: Transcript, loading: string[]): string[] {
  const body = new Body(loading);
  return transcript.flatMap((move) => body.linesOf(move));
}

class Body {
  private readonly windows = new WindowNames();
  private readonly effects = new EffectWriter();
  private answer: string | undefined;

  constructor(private readonly loading: string[]) {}

  linesOf(move: Move): string[] {
    const { windows, effects } = this;
    const { step, expectations, changesNothing } = move;
    const page = windows.newest;
    const brackets = [
      ...(move.upload ? [effects.upload(move.upload, page)] : []),
      ...move.awaits.map((request) => effects.reply(request, page)),
      ...expectations.flatMap((expectation) => (isOfState(expectation) ? [] : effects.bracket(expectation, page))),
    ];
    const gesture = step ? gestureLines(step, move, windows) : this.loading;
    const ofState = expectations.filter(isOfState);
    const isStyled = ofState.some((one) => one.of === 'property' && STYLE_PROPERTIES.has(one.property));
    const leavesPointer = step?.gesture.includes('click') && !step.stay;
    return [
      ...this.answering(move, page),
      ...brackets.flatMap(({ before }) => before),
      ...this.withWindows(
        move,
        gesture ?? [`test.fixme(true, ${stringLiteral(`No locator was found to ${step?.label}`)});`],
      ),
      ...brackets.flatMap(({ after }) => after),
      ...(leavesPointer && (isStyled || changesNothing) ? [`await ${windows.newest}.mouse.move(-1, 0);`] : []),
      ...(changesNothing ? [`await page.clock.runFor(${HORIZON_MS}); // Lets the page's timers do their work.`] : []),
      ...ofState.flatMap((expectation) => assertionLines(expectation, windows)),
    ];
  }

  private withWindows({ windows: count }: Move, gesture: string[]): string[] {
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

  private answering({ step, opensDialog, expectations }: Move, page: string): string[] {
    const answer = `${page}.on('dialog', (dialog) => dialog.${step?.dismiss ? 'dismiss()' : `accept('${TYPED_WORDS[0]}')`});`;
    const mayOpen = opensDialog || expectations.some((one) => 'role' in one && one.role === 'native dialog');
    if (!mayOpen || answer === this.answer) return [];
    const forgetting = this.answer ? [`${page}.removeAllListeners('dialog');`] : [];
    this.answer = answer;
    return [...forgetting, answer];
  }
}
