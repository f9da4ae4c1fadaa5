import { reachOf } from '../instrument/hits.ts';
import { getOrCreate } from '../model/collections.ts';
import type { Hit, Mutant } from '../model/mutant.ts';
import type { MeasuredTest } from './mutant-runner.ts';

/** The tests by their indexes, the cheapest first. */
export interface Witnesses {
  covering: number[];
  /** Those among them in which the mutated value may differ. No other can kill the mutant. */
  infecting: number[];
}

/** Measured tests, and which of them matter to a mutant. */
export class MutantPool {
  /** The indexes of all tests, the cheapest first. */
  readonly all: number[];
  /** Those of any test. */
  readonly hits = new Set<Hit>();
  private readonly witnesses = new Map<string, Witnesses>();
  /** The scripts that report to any test, also to one that does not count. */
  private readonly heardFrom = new Set<string>();

  /** With `among`, only the tests at these indexes count. */
  constructor(
    readonly tests: readonly MeasuredTest[],
    among: Iterable<number> = tests.keys(),
  ) {
    const cost = (index: number): number => tests[index]?.test.steps.length ?? 0;
    this.all = [...among].sort((a, b) => cost(a) - cost(b));
    for (const index of this.all) {
      const hits = [...(tests[index]?.hits.keys() ?? [])];
      const { covered, infected } = reachOf(hits);
      const of = (id: string): Witnesses => getOrCreate(this.witnesses, id, () => ({ covering: [], infecting: [] }));
      for (const id of covered) of(id).covering.push(index);
      for (const id of infected) of(id).infecting.push(index);
      for (const hit of hits) this.hits.add(hit);
    }
    for (const { hits } of tests) for (const hit of hits.keys()) this.heardFrom.add(hit.slice(0, hit.indexOf(':')));
  }

  witnessesOf({ id, script }: Mutant): Witnesses {
    if (this.heardFrom.has(script)) return this.witnesses.get(id) ?? { covering: [], infecting: [] };
    // A worker's script cannot report, so every test that loads it may reach any of its mutants.
    const loading = this.all.filter((index) => this.tests[index]?.scripts.has(script));
    return { covering: loading, infecting: loading };
  }
}
