import type { ElementMatcher } from '../../element-matcher.ts';

/** An empty value is the default, which has several spellings, so the wrong value is ruled out in its place. */
export function hasCss(name: string, right: string, wrong = ''): ElementMatcher {
  return { call: ['toHaveCSS', name, right || wrong], not: !right };
}

/** For a style that may show through from the elements around. */
export function showsCss(name: string, value: string): ElementMatcher {
  return { probe: ['styleShown', name], call: ['toBe', value] };
}

export function matchesCss(selector: string, does: boolean): ElementMatcher {
  return { probe: ['matchesSelector', selector], call: ['toBe', does] };
}
