import { addressPattern, fromBase, textOrPattern, wordingPattern } from './patterns.ts';
import type { PROBES } from './probes.ts';
import type { ExpectationOf, Located, OfState } from './spec-plan.ts';
import { HIDDEN_VALUE, type Property } from './state.ts';

export type Argument = string | number | boolean | RegExp | string[] | Record<string, boolean>;

/** One call of Playwright's `expect`, as data: a spec prints it, and a live build is tried with the very same. */
export interface Matcher {
  /** A locator, or the number of a window. */
  subject: Located | number;
  /** A selector that leads from the subject to the element that is meant. */
  relative?: string;
  /** The subject counts only if it comes before this. */
  precedes?: Located;
  /** Reads a value from the element, which is then matched in its place. `anyDrawn` is given all that are found. */
  probe?: [name: keyof typeof PROBES | 'anyDrawn', argument?: string];
  not?: boolean;
  call: [name: MatcherName, ...args: Argument[]];
}

type MatcherName =
  | `toBe${'' | 'Checked' | 'Disabled' | 'Enabled' | 'Hidden' | 'Visible'}`
  | `toHave${'AccessibleName' | 'Attribute' | 'Count' | 'CSS' | 'JSProperty' | 'Text' | 'Title' | 'URL' | 'Value'}`
  | 'toContainText'
  | 'toMatch';

type OnElement = Omit<Matcher, 'subject'>;
type OfProperty = ExpectationOf<'property'> & { text: string; tag: string; attributes: Record<string, string> };

const FIELDS = ['input', 'textarea', 'select'];

/** The words of a widget's `font`, by the style property that each comes from. */
const FONT_WORDS: [property: string, words: RegExp][] = [
  ['font-weight', /^\d+/],
  ['font-size', /[\d.]+px/],
  ['font-style', / (italic|oblique( -?[\d.]+deg)?)/],
  ['text-transform', / (uppercase|lowercase|capitalize)/],
  ['text-decoration-line', /( (underline|overline|line-through))+/],
  ['vertical-align', / (super|sub)\b/],
  ['text-align', / (-webkit-)?(center|right|justify|end)$/],
];

/** A role is asserted by a count, and a picture by a hash. */
const BY_PROPERTY: Record<Exclude<Property, 'role' | 'picture'>, (expectation: OfProperty) => OnElement[]> = {
  name: ({ value }) => [{ call: ['toHaveAccessibleName', textOrPattern(value)] }],
  text: ({ at, value, text }) => {
    if (value.length === 1 && (at.facts?.text ?? text) === text) return [{ call: ['toHaveText', text] }];
    const trimmed = value.map((part) => part.trim());
    const { source, flags } = wordingPattern(trimmed, { start: false, end: false });
    return [{ call: ['toContainText', new RegExp(source.replaceAll(' ', '\\s*'), flags)] }];
  },
  value: ofValue,
  enabled: ({ at, text, tag }) =>
    !at.facts || [...FIELDS, 'button'].includes(tag)
      ? [{ call: [text === 'false' ? 'toBeDisabled' : 'toBeEnabled'] }]
      : // Playwright heeds `aria-disabled` on some roles only.
        [matches(':disabled, [aria-disabled=true], [aria-disabled=true] *', text === 'false')],
  checked: (expectation) => {
    const { text, tag, attributes } = expectation;
    const isBox = tag === 'label' || (tag === 'input' && ['checkbox', 'radio'].includes(attributes.type ?? ''));
    if (!isBox) return aria(expectation, 'checked', 'pressed');
    const mixed: OnElement = { call: ['toBeChecked', { indeterminate: true }] };
    if (text === 'mixed') return [mixed];
    return [expectation.wrong === 'mixed' ? { ...mixed, not: true } : { call: ['toBeChecked'], not: text === '' }];
  },
  selected: (expectation) => aria(expectation, 'selected', 'current'),
  expanded: (expectation) =>
    expectation.tag === 'summary'
      ? [{ relative: '..', call: ['toHaveJSProperty', 'open', expectation.text !== ''] }]
      : aria(expectation, 'expanded'),
  invalid: (expectation) =>
    expectation.text && expectation.wrong
      ? aria(expectation, 'invalid')
      : [matches(':invalid, [aria-invalid]:not([aria-invalid=false], [aria-invalid=""])', expectation.text !== '')],
  url: ({ value }) => [
    { probe: ['linkTarget'], call: value.join() === '' ? ['toBe', ''] : ['toMatch', addressPattern(value)] },
  ],
  colour: ({ text, wrong }) => [css('color', text, wrong)],
  background: ({ at, text }) => [
    at.facts?.ownStyle.background === text ? css('background-color', text) : shown('background-color', text),
  ],
  border: ({ text }) =>
    text
      ? [css('border-bottom-style', text.replace(/ .*/, '')), css('border-bottom-color', text.replace(/^\S+ /, ''))]
      : [css('border-bottom-width', '0px')],
  font: ofFont,
  box: ({ text }) => [{ probe: ['pageBox'], call: ['toBe', text] }],
};

/** The calls that hold a page to an expectation. All must pass. */
export function matchersOf(expectation: OfState): Matcher[] {
  switch (expectation.of) {
    case 'page':
      return negatedIf(expectation, [{ subject: expectation.window, call: ofPage(expectation) }]);
    case 'count': {
      const { at, count } = expectation;
      return [{ subject: at, call: count > 1 ? ['toHaveCount', count] : [count ? 'toBeVisible' : 'toBeHidden'] }];
    }
    case 'drawn':
      return [{ subject: expectation.at, probe: ['anyDrawn'], call: ['toBe', expectation.isDrawn] }];
    case 'uncovered':
      return [{ subject: expectation.at, probe: ['takesPointer'], call: ['toBe', true] }];
    case 'option':
      return [{ subject: expectation.at, call: ['toContainText', expectation.label] }];
    case 'order':
      return [{ subject: expectation.at, precedes: expectation.before, call: ['toBeVisible'] }];
    case 'picture': {
      const { at, hash, isGolden } = expectation;
      return [{ subject: at, probe: ['pictureHash'], not: !isGolden, call: ['toBe', hash] }];
    }
    case 'property': {
      const { at, property, value } = expectation;
      const { tag = '', attributes = {} } = at.facts ?? {};
      const calls = BY_PROPERTY[property]({ ...expectation, text: value[0] ?? '', tag, attributes });
      return negatedIf(
        expectation,
        calls.map((call) => ({ subject: at, ...call })),
      );
    }
  }
}

function negatedIf({ isRuledOut }: { isRuledOut?: boolean }, matchers: Matcher[]): Matcher[] {
  return isRuledOut ? matchers.map((matcher) => ({ ...matcher, not: !matcher.not })) : matchers;
}

function ofPage({ property, value }: ExpectationOf<'page'>): Matcher['call'] {
  if (property === 'name') return ['toHaveTitle', textOrPattern(value)];
  return ['toHaveURL', value.length === 1 && value[0] !== '/' ? fromBase(value[0] ?? '') : addressPattern(value)];
}

function ofValue(expectation: OfProperty): OnElement[] {
  const { at, value, text, tag, attributes } = expectation;
  if (text === HIDDEN_VALUE) return [{ call: ['toHaveValue', ''], not: true }];
  if (tag === 'select') {
    const labels = 'multiple' in attributes ? text.split(', ').filter(Boolean) : [text];
    return [{ relative: 'option:checked', call: ['toHaveText', labels] }];
  }
  if (tag === 'progress' || tag === 'meter') return [{ call: ['toHaveJSProperty', 'value', Number(text)] }];
  if (attributes.type === 'file') return [{ call: ['toHaveValue', wordingPattern(value, { start: text === '' })] }];
  if (FIELDS.includes(tag) || !at.facts) return [{ call: ['toHaveValue', textOrPattern(value)] }];
  return at.facts.takesText
    ? [{ call: ['toHaveText', textOrPattern(value), { useInnerText: true }] }]
    : aria(expectation, 'valuetext', 'valuenow');
}

function ofFont({ at, text, wrong = '' }: OfProperty): OnElement[] {
  const differing = FONT_WORDS.flatMap(([name, words]) => {
    const [right = '', other = ''] = [text, wrong].map((font) => words.exec(font)?.[0].trim());
    if (right === other) return [];
    const isInherited = name === 'text-decoration-line' && at.facts?.ownStyle.decoration !== right;
    return isInherited ? shown(name, right || 'none') : css(name, right, other);
  });
  const family = FONT_WORDS.reduce((rest, [, words]) => rest.replace(words, ''), text).trim();
  return differing.length > 0 ? differing : [{ probe: ['fontFamily'], call: ['toBe', family] }];
}

/** A state may be declared by any of the `names`, so one that is not set must be set by none. */
function aria({ value, attributes }: OfProperty, ...names: string[]): OnElement[] {
  const all = names.map((name) => `aria-${name}`);
  if (value.join() === '') return all.map((name) => ({ call: ['toHaveAttribute', name, /^(?!false$)./], not: true }));
  const [first = ''] = all;
  return [{ call: ['toHaveAttribute', all.find((name) => name in attributes) ?? first, textOrPattern(value)] }];
}

/** An empty value is the default, which has several spellings, so the wrong value is ruled out in its place. */
function css(name: string, right: string, wrong = ''): OnElement {
  return { call: ['toHaveCSS', name, right || wrong], not: !right };
}

function shown(name: string, value: string): OnElement {
  return { probe: ['styleShown', name], call: ['toBe', value] };
}

function matches(selector: string, does: boolean): OnElement {
  return { probe: ['matchesSelector', selector], call: ['toBe', does] };
}
