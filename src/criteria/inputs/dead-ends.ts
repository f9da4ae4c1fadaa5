import { combinations, range } from '../counting.ts';
import type { BanCluster } from './bans.ts';
import type { InputRules } from './rules.ts';
import type { Domains } from './solver.ts';
import type { InputCell } from './space.ts';

/** Past this, to look through the witnesses takes longer than to solve again. */
const MOST_WITNESSES = 2000n;
/** To look at a combination takes about as long as this many steps of the solver. */
const STEPS_PER_COMBINATION = 4;

/** The smallest combinations of up to `strength` blocks that no row can hold. */
export class DeadEnds {
  /** Those of valid blocks. */
  readonly valid: readonly InputCell[][];

  private readonly rules: InputRules;
  private readonly besideInvalid = new Map<string, InputCell[][]>();

  constructor(rules: InputRules, strength: number) {
    const { space, clusters } = rules;
    this.rules = rules;
    this.valid = clusters.flatMap((cluster): InputCell[][] => deadEndsIn(cluster, [], strength, rules));
    for (const cell of space.cells()) {
      const own = space.isInvalid(cell) && clusters.find(({ partitions }): boolean => partitions.includes(cell[0]));
      if (!own) continue;
      const elsewhere = this.valid.filter(([first]): boolean => !own.partitions.includes((first as InputCell)[0]));
      this.besideInvalid.set(String(cell), [...deadEndsIn(own, [cell], strength - 1, rules), ...elsewhere]);
    }
  }

  /** The valid blocks that cannot go with an invalid one. The empty combination says that it is in no row at all. */
  beside(invalid: InputCell): readonly InputCell[][] {
    return this.besideInvalid.get(String(invalid)) ?? this.valid;
  }

  all(): InputCell[][] {
    const known = new Set(this.valid.map(String));
    const withInvalid = this.rules.space
      .cells()
      .flatMap((cell): InputCell[][] =>
        (this.besideInvalid.get(String(cell)) ?? [])
          .filter((cells): boolean => !known.has(String(cells)))
          .map((cells): InputCell[] => [cell, ...cells].sort(([one], [other]): number => one - other)),
      );
    return [...this.valid, ...withInvalid];
  }
}

function deadEndsIn(cluster: BanCluster, pinned: readonly InputCell[], most: number, rules: InputRules): InputCell[][] {
  if (!rules.witness(pinned, cluster)) return [[]];
  const partitions = cluster.partitions.filter((partition): boolean => partition !== pinned[0]?.[0]);
  const witnesses = new ValidRows(partitions);
  const dead = new Set<string>();
  const smallest: InputCell[][] = [];
  for (let size = 1; size <= Math.min(most, partitions.length); size++) {
    for (const places of combinations(partitions.length, size)) {
      const chosen = places.map((place): number => partitions[place] as number);
      for (const cells of tuplesOver(chosen, rules.space.validCounts)) {
        rules.solver.spend(STEPS_PER_COMBINATION);
        if (witnesses.show(cells)) continue;
        const hasDeadPart = cells.some((_, place): boolean => dead.has(String(cells.toSpliced(place, 1))));
        const witness = hasDeadPart ? undefined : rules.witness([...pinned, ...cells], cluster);
        if (witness) witnesses.add(witness);
        else dead.add(String(cells));
        if (!witness && !hasDeadPart) smallest.push(cells);
      }
    }
  }
  return smallest;
}

function tuplesOver(partitions: readonly number[], levels: readonly number[]): InputCell[][] {
  return partitions.reduce(
    (tuples: InputCell[][], partition): InputCell[][] =>
      tuples.flatMap((tuple): InputCell[][] =>
        range(levels[partition] as number).map((block): InputCell[] => [...tuple, [partition, block]]),
      ),
    [[]],
  );
}

/** Solutions found so far. Each shows many combinations to be possible, which spares the solver most of them. */
class ValidRows {
  private readonly partitions: readonly number[];
  /** By partition and block, a bit for each witness that has it. */
  private readonly bits: bigint[][] = [];
  private count = 0n;

  constructor(partitions: readonly number[]) {
    this.partitions = partitions;
    for (const partition of partitions) this.bits[partition] = [];
  }

  add(witness: Domains): void {
    if (this.count === MOST_WITNESSES) return;
    const bit = 1n << this.count++;
    for (const partition of this.partitions) {
      const bits = this.bits[partition] as bigint[];
      for (const block of witness[partition] as number[]) bits[block] = (bits[block] ?? 0n) | bit;
    }
  }

  show(cells: readonly InputCell[]): boolean {
    return (
      cells.reduce((common, [partition, block]): bigint => common & (this.bits[partition]?.[block] ?? 0n), -1n) !== 0n
    );
  }
}
