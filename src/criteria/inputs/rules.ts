import { uniq } from 'es-toolkit/array';
import type { BlockConstraint } from '../../model/partitions.ts';
import { range } from '../counting.ts';
import type { IndexRow } from '../shape.ts';
import { type Ban, type BanCluster, bansOf, breaks, clustersOf } from './bans.ts';
import { type Domains, Solver } from './solver.ts';
import { type InputCell, OPEN, type Space } from './space.ts';

/** Picks one of the candidates for a partition, given the row so far. */
export type Choose = (partition: number, candidates: readonly number[], row: IndexRow) => number;

/** What the constraints allow. A row is always filled up with valid blocks. */
export class InputRules {
  readonly space: Space;
  readonly clusters: readonly BanCluster[];
  readonly solver = new Solver();

  private readonly valid: Domains;
  private readonly clusterOf: readonly (BanCluster | undefined)[];
  private readonly bansThrough: readonly Ban[][];

  constructor(constraints: readonly BlockConstraint[], space: Space) {
    this.space = space;
    this.valid = space.validCounts.map(range);
    this.clusters = clustersOf(bansOf(constraints, space));
    this.clusterOf = space.names.map((_, partition): BanCluster | undefined =>
      this.clusters.find(({ partitions }): boolean => partitions.includes(partition)),
    );
    this.bansThrough = this.clusterOf.map((cluster, partition): Ban[] =>
      (cluster?.bans ?? []).filter(({ terms }): boolean => terms.some((term): boolean => term.partition === partition)),
    );
    const culprits = this.blame([]);
    if (culprits.length === 0) return;
    const problem = `there is a contradiction in ${constraintsInWords(culprits)}: no row of valid blocks is left`;
    throw space.refuse(`${problem}; correct or remove one`, ['constraints', (culprits.at(-1) as number) - 1]);
  }

  /** Domains in which every row holds the cells and meets the cluster's constraints. */
  witness(cells: readonly InputCell[], { bans }: BanCluster): Domains | undefined {
    return this.solver.solve(this.domainsWith(cells), bans);
  }

  /** Whether a full row, lawful but for this partition, meets the constraints. */
  allowsAt(row: IndexRow, partition: number): boolean {
    return !this.bansThrough[partition]?.some((ban): boolean => breaks(row, ban));
  }

  /** A row with these cells. Each other partition in turn gets the first choice that still leaves a way to go on. */
  complete(
    cells: readonly InputCell[],
    choose: Choose,
    order: readonly number[] = range(this.valid.length),
  ): IndexRow | undefined {
    const row = this.rowWith(cells);
    const domains = this.domainsWith(cells);
    const witnesses = new Map<BanCluster, Domains>();
    for (const cluster of this.clusters) {
      const witness = this.witness(cells, cluster);
      if (!witness) return undefined;
      witnesses.set(cluster, witness);
    }
    const leavesAWay = (partition: number, block: number): boolean => {
      const cluster = this.clusterOf[partition];
      if (!cluster) return true;
      domains[partition] = [block];
      if (witnesses.get(cluster)?.[partition]?.includes(block)) return true;
      const witness = this.solver.solve(domains, cluster.bans);
      if (witness) witnesses.set(cluster, witness);
      return witness !== undefined;
    };
    for (const partition of order) {
      for (let candidates = this.valid[partition] as number[]; row[partition] === OPEN; ) {
        const block = choose(partition, candidates, row);
        if (leavesAWay(partition, block)) row[partition] = block;
        else candidates = candidates.filter((other): boolean => other !== block);
      }
    }
    return row;
  }

  /** A row with these cells that differs from the model only where it must. */
  completeLike(cells: readonly InputCell[], model: IndexRow): IndexRow | undefined {
    const wished = this.rowWith(cells).map((block, partition): number =>
      block === OPEN ? (model[partition] as number) : block,
    );
    const upset = this.clusters.filter(({ bans }): boolean => bans.some((ban): boolean => breaks(wished, ban)));
    if (upset.length === 0) return wished;
    const kept = [...cells];
    // First all that can stay, since a replacement that is chosen early may force more.
    for (const [partition, block] of model.entries()) {
      if (cells.some(([taken]): boolean => taken === partition)) continue;
      const cluster = upset.find((one): boolean => one === this.clusterOf[partition]);
      if (!cluster || this.witness([...kept, [partition, block]], cluster)) kept.push([partition, block]);
    }
    return this.complete(kept, firstCandidate);
  }

  /** Constraints that together rule the cells out, with none to spare. There are none if a row can hold the cells. */
  blame(cells: readonly InputCell[]): number[] {
    const row = this.rowWith(cells);
    const domains = this.domainsWith(cells);
    for (const { bans } of this.clusters) {
      const direct = bans.find((ban): boolean => breaks(row, ban));
      if (direct) return [direct.constraint];
      const used = new Set<Ban>();
      if (!this.solver.solve(domains, bans, used)) return this.fewestOf([...used], bans, domains);
    }
    return [];
  }

  private fewestOf(used: readonly Ban[], bans: readonly Ban[], domains: Domains): number[] {
    const suspects = new Set(used.map(({ constraint }): number => constraint));
    let core = bans.filter(({ constraint }): boolean => suspects.has(constraint));
    for (const suspect of suspects) {
      const rest = core.filter(({ constraint }): boolean => constraint !== suspect);
      if (!this.solver.solve(domains, rest)) core = rest;
    }
    return uniq(core.map(({ constraint }): number => constraint)).sort((one, other): number => one - other);
  }

  private rowWith(cells: readonly InputCell[]): IndexRow {
    const row = this.valid.map((): number => OPEN);
    for (const [partition, block] of cells) row[partition] = block;
    return row;
  }

  private domainsWith(cells: readonly InputCell[]): (readonly number[])[] {
    const domains = [...this.valid];
    for (const [partition, block] of cells) domains[partition] = [block];
    return domains;
  }
}

export const firstCandidate: Choose = (_: number, candidates: readonly number[]): number => candidates[0] as number;

export function constraintsInWords(numbers: readonly number[]): string {
  if (numbers.length === 1) return `constraint ${numbers[0]}`;
  return `constraints ${numbers.slice(0, -1).join(', ')} and ${numbers.at(-1)}`;
}
