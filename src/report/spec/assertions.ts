import { HIDDEN_VALUE } from '../../model/state.ts';
import type { Expectation, Wording } from '../../model/transcript.ts';
import { fromBase, patternLiteral, stringLiteral, wordingLiteral } from './literals.ts';
import { styleAssertions } from './styles.ts';
import type { WindowNames } from './windows.ts';

type Of<K extends Expectation['of']> = Extract<Expectation, { of: K }>;
export type OfState = Of<'count' | 'order' | 'picture' | 'property' | 'page'>;

/** The statements that hold the page to an expectation. Each waits until it is met. */
export function assertionLines(expectation: OfState, windows: WindowNames): string[] {
  return assertionsOf(expectation, windows).map((assertion) => `await ${assertion};`);
}

function assertionsOf(expectation: OfState, windows: WindowNames): string[] {
  if (expectation.of === 'page') return [ofPage(expectation, windows.of(expectation.window))];
  const target = windows.locator(expectation.at);
  switch (expectation.of) {
    case 'count':
      return [
        `expect(${target}).${['toBeHidden()', 'toBeVisible()'][expectation.count] ?? `toHaveCount(${expectation.count})`}`,
      ];
    case 'order':
      return [`expect(${target}.or(${windows.locator(expectation.before)}).first().and(${target})).toBeVisible()`];
    case 'picture':
      return [
        `expect.poll(() => ${target}.evaluate(pictureHash))${expectation.isGolden ? '' : '.not'}.toBe('${expectation.hash}')`,
      ];
    case 'property':
      return styleAssertions(expectation, target) ?? [ofProperty(expectation, target)];
  }
}

function ofPage({ property, value }: Of<'page'>, page: string): string {
  if (property === 'name') return `expect(${page}).toHaveTitle(${wordingLiteral(value)})`;
  return `expect(${page}).toHaveURL(${value.length === 1 && value[0] !== '/' ? stringLiteral(fromBase(value[0] ?? '')) : addressPattern(value)})`;
}

/** Matches an address by its end, whatever the build's host, prefix and start page. */
export function addressPattern([first = '', ...rest]: Wording): string {
  if (first === '/' && rest.length === 0) return '/^[^?#]*$/';
  return patternLiteral([first.replace(/^\/(?=[?#])/, ''), ...rest], { start: false });
}

function ofProperty({ at: { facts }, property, value }: Of<'property'>, target: string): string {
  const [text = ''] = value;
  const { tag = '', attributes = {} } = facts ?? {};
  const matcher = (call: string, holds = true): string => `expect(${target})${holds ? '' : '.not'}.${call}`;
  const aria = (...names: string[]): string => {
    const name = stringLiteral(`aria-${names.find((one) => `aria-${one}` in attributes) ?? names[0]}`);
    return text
      ? matcher(`toHaveAttribute(${name}, ${wordingLiteral(value)})`)
      : matcher(`toHaveAttribute(${name}, /^(?!false$)./)`, false);
  };
  const words = (): string =>
    value.length === 1 && (facts?.text ?? text) === text
      ? matcher(`toHaveText(${wordingLiteral(value)})`)
      : matcher(
          `toContainText(${patternLiteral(
            value.map((part) => part.trim()),
            { start: false, end: false },
          ).replaceAll(' ', '\\s*')})`,
        );
  const isNative = ['input', 'textarea', 'select'].includes(tag);
  switch (property) {
    case 'enabled':
      return matcher(text === 'false' ? 'toBeDisabled()' : 'toBeEnabled()');
    case 'checked':
      if (!isNative && tag !== 'label')
        return aria(attributes.role?.match(/checkbox|radio|switch/) ? 'checked' : 'pressed', 'checked');
      return text === 'mixed' ? matcher('toBeChecked({ indeterminate: true })') : matcher('toBeChecked()', text !== '');
    case 'selected':
      return aria(attributes.role ? 'selected' : 'current', 'selected', 'current');
    case 'expanded':
      return tag === 'summary'
        ? `expect(${target}.locator('..')).toHaveJSProperty('open', ${text !== ''})`
        : aria('expanded');
    case 'invalid':
      return `expect(${target}.and(${target.split('.')[0]}.locator('[aria-invalid=true]').or(${target.split('.')[0]}.locator(':invalid')))).toHaveCount(${Number(text !== '')})`;
    case 'url':
      return `expect.poll(() => ${target}.evaluate((link: HTMLAnchorElement) => link.href)).toMatch(${addressPattern(value)})`;
    case 'name':
      return matcher(`toHaveAccessibleName(${wordingLiteral(value)})`);
    case 'value':
      if (text === HIDDEN_VALUE) return matcher("toHaveValue('')", false);
      if (tag === 'select') {
        const labels = 'multiple' in attributes ? text.split(', ').filter(Boolean) : [text];
        return `expect(${target}.locator('option:checked')).toHaveText([${labels.map(stringLiteral).join(', ')}])`;
      }
      if (tag === 'progress' || tag === 'meter') return matcher(`toHaveJSProperty('value', ${Number(text)})`);
      if (attributes.type === 'file') return matcher(`toHaveValue(${patternLiteral(value, { start: text === '' })})`);
      if (isNative || !facts) return matcher(`toHaveValue(${wordingLiteral(value)})`);
      return facts.takesText
        ? matcher(`toHaveText(${wordingLiteral(value)}, { useInnerText: true })`)
        : aria('valuetext', 'valuenow');
    default:
      return words();
  }
}
