import type { ElementMatcher } from './element-matcher.ts';
import { addressPattern, fromBase, textOrPattern } from './patterns.ts';
import { DEFINITIONS } from './properties/index.ts';
import type { ExpectationOf, Located, OfState } from './spec-plan.ts';

/** One call of Playwright's `expect`, as data: a spec prints it, and a live build is tried with the very same. */
export interface Matcher extends ElementMatcher {
  /** A locator, or the number of a window. */
  subject: Located | number;
  /** The subject counts only if it comes before this. */
  precedes?: Located;
}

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
      const { at, property, value, wrong } = expectation;
      const { tag = '', attributes = {} } = at.facts ?? {};
      const calls = DEFINITIONS[property].assert({
        value,
        text: value[0] ?? '',
        wrong,
        tag,
        attributes,
        facts: at.facts,
      });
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
