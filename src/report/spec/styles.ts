import type { Expectation } from '../../model/transcript.ts';
import { stringLiteral } from './literals.ts';

/** The words of a widget's `font`, by the style property that each comes from. */
const FONT_WORDS: [property: string, words: RegExp][] = [
  ['font-weight', /^\d+/],
  ['font-size', /[\d.]+px/],
  ['font-style', / (italic|oblique)/],
  ['text-transform', / (uppercase|lowercase|capitalize)/],
  ['text-decoration-line', /( (underline|overline|line-through))+/],
  ['vertical-align', / (super|sub)\b/],
  ['text-align', / (-webkit-)?(center|right|justify|end)$/],
];

// These three run in a page, and specs hold their source, so each stands alone.

export function backgroundBehind(element: Element): string {
  const colour = getComputedStyle(element).backgroundColor;
  if (colour !== 'rgba(0, 0, 0, 0)') return colour;
  return element.parentElement ? backgroundBehind(element.parentElement) : 'rgb(255, 255, 255)';
}

export function decorationOn(element: Element): string {
  const line = getComputedStyle(element).textDecorationLine;
  return line === 'none' && element.parentElement ? decorationOn(element.parentElement) : line;
}

export function pageBox(element: Element): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + scrollX, y + scrollY, width, height].map(Math.round).join(' ');
}

/** Gives nothing for a property that is no style. */
export function styleAssertions(
  { at, property, value: [text = ''], wrong = '' }: Extract<Expectation, { of: 'property' }>,
  target: string,
): string[] | undefined {
  // An empty value is the default, which has several spellings, so the wrong value is ruled out in its place.
  const has = (name: string, right: string, other: string): string =>
    `expect(${target})${right ? '' : '.not'}.toHaveCSS('${name}', ${stringLiteral(right || other)})`;
  const polled = (helper: string, right: string): string =>
    `expect.poll(() => ${target}.evaluate(${helper})).toBe(${stringLiteral(right)})`;
  const { background, decoration } = at.facts?.ownStyle ?? {};
  switch (property) {
    case 'colour':
      return [has('color', text, wrong)];
    case 'background':
      return [background === text ? has('background-color', text, wrong) : polled('backgroundBehind', text)];
    case 'border':
      return text
        ? [
            has('border-bottom-style', text.split(' ')[0] ?? '', ''),
            has('border-bottom-color', text.replace(/^\S+ /, ''), ''),
          ]
        : [has('border-bottom-width', '0px', '')];
    case 'box':
      return [polled('pageBox', text)];
    case 'font': {
      const differing = FONT_WORDS.flatMap(([name, words]) => {
        const [right = '', other = ''] = [text, wrong].map((font) => words.exec(font)?.[0].trim());
        if (right === other) return [];
        const isInherited = name === 'text-decoration-line' && decoration !== right;
        return isInherited ? polled('decorationOn', right || 'none') : has(name, right, other);
      });
      const family = FONT_WORDS.reduce((rest, [, words]) => rest.replace(words, ''), text).trim();
      return differing.length > 0
        ? differing
        : [
            `expect.poll(() => ${target}.evaluate((text) => getComputedStyle(text).fontFamily)).toContain(${stringLiteral(family)})`,
          ];
    }
    default:
      return undefined;
  }
}
