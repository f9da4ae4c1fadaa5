/** What a test has shown of when each of its steps could be taken. Steps are given by their indexes. */
export interface StepOrder {
  /** Whether the step could have been taken after so many steps. */
  wasPossible(step: number, taken: number): boolean;
  /** Whether the step led to another page, where all that earlier steps brought up is gone. */
  leftPage(step: number): boolean;
}

/** The `stops` with the steps that lead to them, from step `from` on. Detours fall away. */
export function chainThrough(stops: readonly number[], order: StepOrder, from = 0): number[] {
  const chain = [...new Set(stops)].sort((a, b) => a - b);
  for (let position = 0; position < chain.length; position++) {
    const step = chain[position] ?? 0;
    const since = lastToDecide(step, chain.slice(0, position), order, from);
    if (isPossible(step, since, order)) continue;
    let provider = since;
    while (!(decides(provider, step, order) && isPossible(step, provider + 1, order))) provider++;
    // It may come before other stops, and need steps of its own.
    position = chain.findIndex((other) => other > provider);
    chain.splice(position--, 0, provider);
  }
  return chain;
}

/** The steps less those whose widget a step that is not among them brought up. */
export function withoutStranded(steps: readonly number[], order: StepOrder): number[] {
  const kept: number[] = [];
  for (const step of steps) if (isPossible(step, lastToDecide(step, kept, order, 0), order)) kept.push(step);
  return kept;
}

/** How many steps the test had taken after the last of the `earlier` ones that brought the step's widget or took it away. */
function lastToDecide(step: number, earlier: readonly number[], order: StepOrder, from: number): number {
  return (earlier.findLast((other) => decides(other, step, order)) ?? from - 1) + 1;
}

function decides(other: number, step: number, order: StepOrder): boolean {
  return order.leftPage(other) || isPossible(step, other, order) !== isPossible(step, other + 1, order);
}

function isPossible(step: number, taken: number, order: StepOrder): boolean {
  return taken === step || order.wasPossible(step, taken);
}
