import type { ElementMatcher } from '../element-matcher.ts';
import { hasCss, showsCss } from './shared/css.ts';
import type { Expected, PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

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

export const font: PropertyDefinition = {
  aspect: 'text style',
  read: ({ style, shown, holdsText }) => (holdsText ? fontOf(style, shown.decoration) : undefined),
  compare: { byDefault: true, rank: 'style', isCosmetic: true },
  mask: 'whole',
  describe: AS_VALUES,
  assert: assertFont,
};

function fontOf(style: CSSStyleDeclaration, decoration: string): string {
  const { verticalAlign, textAlign } = style;
  const shift = verticalAlign === 'super' || verticalAlign === 'sub' ? verticalAlign : '';
  const alignment = textAlign === 'start' || textAlign === 'left' ? '' : textAlign;
  const manner = [style.fontStyle, style.textTransform].filter((value) => value !== 'normal' && value !== 'none');
  // Font loaders put a build's hash in the family's name.
  const family = style.fontFamily.split(',')[0]?.replace(/"|_[0-9a-f]{6,}/g, '');
  return [style.fontWeight, style.fontSize, family, ...manner, decoration, shift, alignment].filter(Boolean).join(' ');
}

function assertFont({ facts, text, wrong = '' }: Expected): ElementMatcher[] {
  const differing = FONT_WORDS.flatMap(([name, words]) => {
    const [right = '', other = ''] = [text, wrong].map((one) => words.exec(one)?.[0].trim());
    if (right === other) return [];
    const isInherited = name === 'text-decoration-line' && facts?.ownStyle.decoration !== right;
    return isInherited ? showsCss(name, right || 'none') : hasCss(name, right, other);
  });
  const family = FONT_WORDS.reduce((rest, [, words]) => rest.replace(words, ''), text).trim();
  return differing.length > 0 ? differing : [{ probe: ['fontFamily'], call: ['toBe', family] }];
}
