import type { ElementMatcher } from '../element-matcher.ts';
import { textOrPattern, wordingPattern } from '../patterns.ts';
import { attributeOf, hasAria } from './shared/aria.ts';
import type { Expected, PageHelpers, PropertyDefinition } from './shared/definition.ts';
import { AS_VALUES } from './shared/descriptions.ts';

/** The value of a password field that is not empty. */
export const HIDDEN_VALUE = '••••';

export const value: PropertyDefinition = {
  aspect: 'state',
  read: ({ control }, page) =>
    page.isTag(control, 'input') && (control.type === 'checkbox' || control.type === 'radio')
      ? undefined
      : (fieldValue(control, page) ?? attributeOf(control, 'aria-valuetext') ?? attributeOf(control, 'aria-valuenow')),
  compare: { byDefault: true, rank: 'content', isCosmetic: false, hasQuantities: true },
  mask: 'words',
  describe: AS_VALUES,
  assert: assertValue,
};

function fieldValue(element: Element, page: PageHelpers): string | undefined {
  if (page.isTag(element, 'select')) return [...element.selectedOptions].map((option) => option.label).join(', ');
  if (page.isTag(element, 'progress') || page.isTag(element, 'meter')) return String(element.value);
  if (page.isEditingHost(element)) return page.tidy((element as HTMLElement).innerText);
  if (!page.isField(element) || ['button', 'submit', 'reset', 'image'].includes(element.type)) return undefined;
  if (element.type === 'password') return element.value && HIDDEN_VALUE;
  return element.value.replace('C:\\fakepath\\', '');
}

function assertValue(expected: Expected): ElementMatcher[] {
  const { facts, value: wording, text, tag, attributes } = expected;
  if (text === HIDDEN_VALUE) return [{ call: ['toHaveValue', ''], not: true }];
  if (tag === 'select') {
    const labels = 'multiple' in attributes ? text.split(', ').filter(Boolean) : [text];
    return [{ relative: 'option:checked', call: ['toHaveText', labels] }];
  }
  if (tag === 'progress' || tag === 'meter') return [{ call: ['toHaveJSProperty', 'value', Number(text)] }];
  if (attributes.type === 'file') return [{ call: ['toHaveValue', wordingPattern(wording, { start: text === '' })] }];
  if (['input', 'textarea'].includes(tag) || !facts) return [{ call: ['toHaveValue', textOrPattern(wording)] }];
  return facts.takesText
    ? [{ call: ['toHaveText', textOrPattern(wording), { useInnerText: true }] }]
    : hasAria(expected, 'valuetext', 'valuenow');
}
