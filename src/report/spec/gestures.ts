import type { Step } from '../../model/action.ts';
import { GESTURES } from '../../model/gestures/index.ts';
import { fromBase } from '../../model/patterns.ts';
import { scrollIntoReach } from '../../model/probes.ts';
import type { SpecStep } from '../../model/spec-plan.ts';
import { objectLiteral, stringLiteral } from './literals.ts';
import type { WindowNames } from './windows.ts';

const REFUSAL_MS = 3000;

export function lacksLocator({ step, at, onto }: SpecStep): boolean {
  return Boolean((step?.widget && !at) || (step?.onto && !onto));
}

/** The statements that take a step. Gives nothing where its widget could not be put into a locator. */
export function gestureLines(
  { gesture, value = '' }: Step,
  specStep: SpecStep,
  windows: WindowNames,
  hasTouch: boolean,
): string[] | undefined {
  if (lacksLocator(specStep)) return undefined;
  const { at, onto } = specStep;
  const { onWidget, onPage, onWindow } = GESTURES[gesture];
  const common = { value: stringLiteral(value), options: objectLiteral };
  const calls = at
    ? onWidget?.spec({
        ...common,
        locator: windows.locator(at),
        onto: onto && windows.locator(onto),
        position: at.facts?.position && objectLiteral(at.facts.position),
        facts: at.facts,
        hasTouch,
        timeout: specStep.mayBeRefused && REFUSAL_MS,
      })
    : (onPage ?? onWindow)?.spec({
        ...common,
        page: windows.newest,
        address: stringLiteral(fromBase(value)),
        rawValue: value,
      });
  const scrolling = at?.facts?.isBehindBar ? [`${windows.locator(at)}.evaluate(${scrollIntoReach.name})`] : [];
  const ending = specStep.mayBeRefused ? ".catch(() => 'A build may refuse it.')" : '';
  return calls && [...scrolling, ...calls].map((call) => `await ${call}${ending};`);
}
