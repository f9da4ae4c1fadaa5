import { uniqBy } from 'es-toolkit/array';
import type { Expectation } from '../../src/model/spec-plan.ts';
import type { AssertionBuilder } from './assertion-builder.ts';
import type { Assertion } from './assertions.ts';

const MOST = { tried: 8, kept: 3 };

/** For each thing that differs, the ways to assert it, the plainest first. */
export type Choices = Expectation[][];

export async function choicesFor(
  assertions: readonly Assertion[],
  assertionBuilder: AssertionBuilder,
): Promise<Choices> {
  const choices: Choices = [];
  for (const assertion of assertions.slice(0, MOST.tried)) {
    const ways: Expectation[] = [];
    for await (const way of assertionBuilder.expectations(assertion)) ways.push(way);
    choices.push(withoutRepeats(ways));
  }
  return choices;
}

/** Keeps the ways that `isFit` accepts, and the choices that have any left. */
export async function narrowed(
  choices: Choices,
  isFit: (expectation: Expectation) => boolean | Promise<boolean>,
): Promise<Choices> {
  const left: Choices = [];
  for (const ways of choices) {
    const fit: Expectation[] = [];
    for (const way of ways) if (await isFit(way)) fit.push(way);
    if (fit.length > 0) left.push(fit);
  }
  return left;
}

/** Keeps what the build at hand passes, or what it fails. A build that is not live rules nothing out. */
export async function tried(
  choices: Choices,
  assertionBuilder: AssertionBuilder,
  outcome: 'passes' | 'fails',
): Promise<Choices> {
  return narrowed(
    choices,
    async (way) => !assertionBuilder.isLive || (await assertionBuilder.holds(way)) === (outcome === 'passes'),
  );
}

export function plainestOf(choices: Choices): Expectation[] {
  return withoutRepeats(choices.flatMap((ways) => ways.slice(0, 1))).slice(0, MOST.kept);
}

export function withoutRepeats(expectations: Expectation[]): Expectation[] {
  return uniqBy(expectations, (one) => JSON.stringify(one));
}
