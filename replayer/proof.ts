import { uniqueBy } from '../src/model/collections.ts';
import type { Expectation } from '../src/model/transcript.ts';
import type { Claim } from './claims.ts';
import type { Scribe } from './scribe.ts';

const MOST = { claims: 8, assertions: 3 };

/** For each thing that differs, the ways to assert it, the plainest first. */
export type Choices = Expectation[][];

export async function choicesFor(claims: readonly Claim[], scribe: Scribe): Promise<Choices> {
  const choices: Choices = [];
  for (const claim of claims.slice(0, MOST.claims)) {
    const ways: Expectation[] = [];
    for await (const way of scribe.expectations(claim)) ways.push(way);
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

/** Keeps what the scribe's build passes, or what it fails. A build that is not live rules nothing out. */
export async function tried(choices: Choices, scribe: Scribe, outcome: 'passes' | 'fails'): Promise<Choices> {
  return narrowed(choices, async (way) => !scribe.isLive || (await scribe.holds(way)) === (outcome === 'passes'));
}

export function plainestOf(choices: Choices): Expectation[] {
  return withoutRepeats(choices.flatMap((ways) => ways.slice(0, 1))).slice(0, MOST.assertions);
}

export function withoutRepeats(expectations: Expectation[]): Expectation[] {
  return uniqueBy(expectations, (one) => JSON.stringify(one));
}
