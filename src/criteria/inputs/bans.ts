import type { KeyPath } from '../../model/errors.ts';
import type { BlockConstraint, Blocks } from '../../model/partitions.ts';
import { checkLimit } from './limits.ts';
import type { Space } from './space.ts';

/** A set of blocks of one partition. */
export interface BlockSet {
  readonly partition: number;
  readonly holds: readonly boolean[];
}

/** No row may match all its terms. Every constraint comes down to some of these. */
export interface Ban {
  /** Counted from 1. */
  readonly constraint: number;
  readonly terms: readonly BlockSet[];
}

/** Partitions that bans tie together, which can be solved apart from all others. */
export interface BanCluster {
  readonly partitions: readonly number[];
  readonly bans: readonly Ban[];
}

export function bansOf(constraints: readonly BlockConstraint[], space: Space): Ban[] {
  checkLimit(constraints.length, 'constraints', 'Join like ones: a constraint takes lists of blocks');
  return constraints.flatMap(({ when, only, never }, index): Ban[] => {
    const at = ['constraints', index];
    const given = termsOf(when, [...at, 'when'], space);
    const together = termsOf(never, [...at, 'never'], space);
    const banned = termsOf(only, [...at, 'only'], space).map(({ partition, holds }): BlockSet[] => [
      { partition, holds: holds.map((held): boolean => !held) },
    ]);
    if (together.length > 0) banned.push(together);
    if (banned.length === 0) throw space.refuse(`constraint ${index + 1} says nothing; give it "only" or "never"`, at);
    return banned.map((terms): Ban => ({ constraint: index + 1, terms: [...given, ...terms] }));
  });
}

function termsOf(blocks: Blocks | undefined, at: KeyPath, space: Space): BlockSet[] {
  return Object.entries(blocks ?? {}).map(([name, texts]): BlockSet => {
    const partition = space.partitionOf(name, at);
    const chosen = new Set(texts.map((text): number => space.cellOf(name, text, at)[1]));
    return { partition, holds: (space.blocks[partition] as string[]).map((_, block): boolean => chosen.has(block)) };
  });
}

export function clustersOf(bans: readonly Ban[]): BanCluster[] {
  let clusters: BanCluster[] = [];
  for (const ban of bans) {
    const own = ban.terms.map(({ partition }): number => partition);
    const tied = clusters.filter(({ partitions }): boolean => own.some((one): boolean => partitions.includes(one)));
    const partitions = new Set([...tied.flatMap((cluster): readonly number[] => cluster.partitions), ...own]);
    clusters = clusters.filter((cluster): boolean => !tied.includes(cluster));
    clusters.push({
      partitions: [...partitions].sort((one, other): number => one - other),
      bans: [...tied.flatMap((cluster): readonly Ban[] => cluster.bans), ban],
    });
  }
  return clusters;
}

/** Whether the blocks of the row match the ban. Those that it leaves open match nothing. */
export function breaks(row: readonly number[], { terms }: Ban): boolean {
  return terms.every(({ partition, holds }): boolean => holds[row[partition] as number] === true);
}
