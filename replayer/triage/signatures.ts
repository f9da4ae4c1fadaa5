import { editOf, isCosmetic, numberPatternsOf, wordPatternOf } from '../../oracles/index.ts';
import type { Step } from '../../src/model/action.ts';
import type { Gesture } from '../../src/model/gestures/index.ts';
import { hasRole } from '../../src/model/identity.ts';
import { definitionOf, isStyle, isTextual, PROPERTIES } from '../../src/model/properties/index.ts';
import { familyOf } from '../../src/model/state.ts';
import { templateOf } from '../../src/model/template.ts';
import { type DifferenceInContext, familySpotOf, spotOf } from './causes.ts';

const BUILT_IN: ReadonlySet<string> = new Set([...PROPERTIES, 'presence', 'order']);
const FILLS_A_FIELD: ReadonlySet<Gesture | undefined> = new Set(['type', 'select', 'clear'] as const);

/** Two differences that share a signature are wrong in the same way, and so are taken to have one cause. */
export interface Signatures {
  /** These hold after any event. */
  local: string[];
  /** These hold in any place too, for a cause that is a change of looks or words. */
  global: string[];
}

export function signaturesOf(difference: DifferenceInContext, steps: readonly Step[]): Signatures {
  const { kind, place, property, expected = '', actual = '', context } = difference;
  if (kind === 'unreachable') return { local: [`${property}\n${place}\n${difference.widget}\n${actual}`], global: [] };
  // A crash is known by its message, and an invariant by its name.
  if (kind === 'crash' || !BUILT_IN.has(property)) return { local: [spotOf(difference)], global: [] };

  const { here, anywhere } = isTextual(property) ? ofWords(difference, steps) : ofValues(difference);
  // Each of several like controls may show the one fault on itself.
  const onTarget = context?.onTarget ? [...here, `${expected}\n${actual}`] : [];
  return {
    local: [
      ...here.map((way) => `${property}\n${place}\n${way}`),
      ...onTarget.map((way) => `target\n${familySpotOf(difference)}\n${way}`),
    ],
    global: [...anywhere.map((way) => `${property}\n${way}`), ...(context?.roles ? [context.roles] : [])],
  };
}

/** Whether the difference is in what the app holds, so that its widget will be wrong in other ways as the test goes on. */
export function isInData(difference: DifferenceInContext): boolean {
  const { property, widget, context } = difference;
  if (isStyle(property)) return definitionOf(property)?.aspect === 'layout';
  if (property === 'presence') return context?.inRow === true || hasRole(widget, 'text');
  return context?.inRow === true || !(context?.isRewording || context?.roles);
}

interface Ways {
  here: string[];
  anywhere: string[];
}

function ofWords(difference: DifferenceInContext, steps: readonly Step[]): Ways {
  const { place, widget, expected = '', actual = '' } = difference;
  const edit = editOf(expected, actual);
  const words = wordPatternOf(edit) ?? [];
  const isReformatted = words.length + edit.numbers.length === 0;
  // The fields of a form feed one formula.
  const isComputed = edit.numbers.length > 0 && FILLS_A_FIELD.has(steps.at(-1)?.gesture);
  // All requests have one place, so there a value alone says too little.
  const subject = spotOf(difference).startsWith(`${place}\n`) ? '' : templateOf(widget);
  const values = [
    `is ${actual}`,
    ...numberPatternsOf(edit),
    ...(isReformatted ? ['reformatted'] : []),
    ...(isComputed ? ['computed'] : []),
  ];
  const isTelling = edit.numbers.length === 0 || isCosmetic(difference);
  return {
    here: [words, values.map((way) => `${subject}\n${way}`)].flat(),
    anywhere: isTelling ? [words, `${expected}\n${actual}`].flat() : [],
  };
}

function ofValues(difference: DifferenceInContext): Ways {
  const { property, widget, expected, actual } = difference;
  const values = `${expected}\n${actual}`;
  if (property === 'order') return { here: [templateOf(widget)], anywhere: [`${widget}\n${values}`] };
  if (isCosmetic(difference) || property === 'picture') return { here: [values], anywhere: [values] };
  // A yes or a no says too little without its widget. A message that stays away is the same whatever it was to say.
  const isSilence = property === 'presence' && actual === 'absent' && hasRole(widget, 'text', 'brief message');
  return {
    here: [`${isSilence ? '' : templateOf(widget)}\n${values}`],
    anywhere: [`${widget}\n${values}`, `${familyOf(difference)}\n${templateOf(widget)}\n${values}`],
  };
}
