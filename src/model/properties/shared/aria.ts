import type { ElementMatcher } from '../../element-matcher.ts';
import { textOrPattern } from '../../patterns.ts';
import type { Expected } from './definition.ts';

export function attributeOf(element: Element, name: `aria-${string}`): string | undefined {
  return element.getAttribute(name) ?? undefined;
}

/** To a user, a state that is false and one that is not declared are the same. */
export function unlessFalse(value: string | undefined): string | undefined {
  return value === 'false' || value === '' ? undefined : value;
}

/** A state may be declared by any of the `names`, so one that is not set must be set by none. */
export function hasAria({ value, attributes }: Expected, ...names: string[]): ElementMatcher[] {
  const all = names.map((name) => `aria-${name}`);
  if (value.join() === '') return all.map((name) => ({ call: ['toHaveAttribute', name, /^(?!false$)./], not: true }));
  const [first = ''] = all;
  return [{ call: ['toHaveAttribute', all.find((name) => name in attributes) ?? first, textOrPattern(value)] }];
}
