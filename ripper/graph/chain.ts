/** Whether the step at one index could have been taken after so many steps. */
export type WasPossible = (step: number, taken: number) => boolean;

/**
 * The indexes of the `stops`, each after the steps that lead to it from the one before, and the first from step `from`
 * on. Detours fall away.
 */
export function chainThrough(stops: readonly number[], from: number, wasPossible: WasPossible): number[] {
  const distinct = [...new Set(stops)];
  return distinct.flatMap((stop, index) =>
    chainTo(stop, index === 0 ? from : (distinct[index - 1] ?? 0) + 1, wasPossible),
  );
}

/** The step after which the goal was first possible, the one that made that possible, and so on. */
function chainTo(goal: number, from: number, wasPossible: WasPossible): number[] {
  let first = from;
  while (first < goal && !wasPossible(goal, first)) first++;
  return [...(first === from ? [] : chainTo(first - 1, from, wasPossible)), goal];
}
