import { type Matcher, matchersOf } from '../../model/matchers.ts';
import type { OfState } from '../../model/spec-plan.ts';
import { literal, stringLiteral } from './literals.ts';
import type { WindowNames } from './windows.ts';

/** The statements that hold the page to an expectation. Each waits until it is met. */
export function assertionLines(expectation: OfState, windows: WindowNames): string[] {
  return matchersOf(expectation).map((matcher) => {
    const [name, ...args] = matcher.call;
    return `await ${expectCall(matcher, windows)}${matcher.not ? '.not' : ''}.${name}(${args.map(literal).join(', ')});`;
  });
}

function expectCall({ subject, relative, precedes, probe }: Matcher, windows: WindowNames): string {
  if (typeof subject === 'number') return `expect(${windows.of(subject)})`;
  const own = windows.locator(subject);
  if (precedes) return `expect(${own}.or(${windows.locator(precedes)}).first().and(${own}))`;
  const target = relative ? `${own}.locator(${stringLiteral(relative)})` : own;
  if (!probe) return `expect(${target})`;
  const [name, argument] = probe;
  const args = argument === undefined ? name : `${name}, ${stringLiteral(argument)}`;
  return `expect.poll(() => ${target}.${name === 'anyDrawn' ? 'evaluateAll' : 'evaluate'}(${args}))`;
}
