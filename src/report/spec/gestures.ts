import type { Gesture, Step } from '../../model/action.ts';
import { fromBase } from '../../model/patterns.ts';
import type { Facts, SpecStep } from '../../model/spec-plan.ts';
import { STEP_MS } from '../../model/time.ts';
import { objectLiteral, stringLiteral } from './literals.ts';
import type { WindowNames } from './windows.ts';

/** A library starts a drag on one move of the pointer, and finds its target on a later one. */
const DRAG_MOVES = 5;
const STROKE = { x: 60, y: 25 };

type PageGesture = 'visit' | 'back' | 'reload' | 'close' | 'wait';
type PageCalls = (page: string, value: string) => string[];

const ON_PAGE: Record<PageGesture, PageCalls> & Partial<Record<Gesture, PageCalls>> = {
  key: (page, value) => [`${page}.keyboard.press(${stringLiteral(value)})`],
  scroll: (page) => [`${page}.evaluate(() => scrollTo(0, document.documentElement.scrollHeight))`],
  visit: (page, value) => [`${page}.goto(${stringLiteral(fromBase(value))})`],
  back: (page) => [`${page}.goBack()`],
  reload: (page) => [`${page}.reload()`],
  close: (page) => [`${page}.close()`],
  wait: (page) => [`${page}.clock.runFor(${2 * STEP_MS})`],
};

export function lacksLocator({ step, at, onto }: SpecStep): boolean {
  return Boolean((step?.widget && !at) || (step?.onto && !onto));
}

/** The statements that take a step. Gives nothing where its widget could not be put into a locator. */
export function gestureLines(step: Step, move: SpecStep, windows: WindowNames): string[] | undefined {
  if (lacksLocator(move)) return undefined;
  const { at, onto } = move;
  const page = windows.newest;
  const target = at && windows.locator(at);
  const calls = target
    ? callsOnWidget(step, target, at.facts, onto && windows.locator(onto))
    : ON_PAGE[step.gesture]?.(page, step.value ?? '');
  return calls?.map((call) => `await ${call};`);
}

function callsOnWidget(
  { gesture, value = '' }: Step,
  target: string,
  facts?: Facts,
  onto?: string,
): string[] | undefined {
  const position = facts?.position && objectLiteral(facts.position);
  const text = stringLiteral(value);
  // A click into a field leaves the caret at its end, and opens its picker.
  const entering = facts?.takesText && !facts.isFocused ? [`${target}.click()`] : [];
  switch (gesture) {
    case 'double-click':
      return [`${target}.dblclick(${objectLiteral({ position })})`];
    case 'right-click':
      return [`${target}.click(${objectLiteral({ button: "'right'", position })})`];
    case 'hover':
      return [`${target}.hover(${objectLiteral({ position })})`];
    case 'type':
      if (facts?.field === 'picked') return [`${target}.fill(${text})`];
      // Unlike `fill`, real keys reach the app's key listeners.
      return [
        ...(facts?.attributes.role === 'combobox' ? entering : []),
        ...(facts?.field === 'empty' ? [] : [`${target}.press('ControlOrMeta+a')`]),
        `${target}.pressSequentially(${text})`,
      ];
    case 'clear':
      return facts?.field === 'picked'
        ? [`${target}.clear()`]
        : [`${target}.press('ControlOrMeta+a')`, `${target}.press('Backspace')`];
    case 'key':
      return [...entering, `${target}.press(${text})`];
    case 'select':
      return [`${target}.selectOption({ label: ${text} })`];
    case 'select-text':
      return [...entering, `${target}.press('ControlOrMeta+a')`];
    case 'drag':
      return [
        `${target}.dragTo(${onto ?? target}, ${objectLiteral({ ...(!onto && stroke(facts)), steps: DRAG_MOVES })})`,
      ];
    case 'scroll':
      return [`${target}.evaluate((pane) => pane.scrollTo(pane.scrollWidth, pane.scrollHeight))`];
    case 'click':
      return [`${target}.click(${objectLiteral({ position })})`];
    default:
      return void (gesture satisfies PageGesture);
  }
}

function stroke(facts?: Facts): Record<string, string | boolean> {
  const { width = 0, height = 0 } = facts?.size ?? {};
  const from = facts?.position ?? { x: Math.floor(width / 2), y: Math.floor(height / 2) };
  const to = { x: from.x + STROKE.x + 1, y: from.y + STROKE.y };
  return { sourcePosition: objectLiteral(from), targetPosition: objectLiteral(to), force: true };
}
