import type { Ban, BlockSet } from './bans.ts';
import { checkLimit } from './limits.ts';

/** By partition, the blocks that it may still take. */
export type Domains = readonly (readonly number[])[];

/** Backtracking search, which gives up when all its calls together have taken too many steps. */
export class Solver {
  steps = 0;

  /**
   * Narrows the domains until any choice from them escapes the bans, if that can be done.
   * `used` collects the bans that played a part.
   */
  solve(start: Domains, bans: readonly Ban[], used?: Set<Ban>): Domains | undefined {
    const domains = [...start];
    let threats = bans;
    for (let before = Infinity; threats.length < before; ) {
      before = threats.length;
      this.spend(before);
      const left = propagate(domains, threats, used);
      if (!left) return undefined;
      threats = left;
    }
    const [term] = (threats[0] && undecidedTerms(threats[0], domains)) ?? [];
    if (!term) return domains;
    const branch = (held: boolean): Domains | undefined =>
      this.solve(domains.with(term.partition, narrowed(domains, term, held)), threats, used);
    return branch(false) ?? branch(true);
  }

  spend(steps: number): void {
    this.steps += steps;
    checkLimit(
      this.steps,
      'steps to work out what the constraints allow',
      'Use fewer constraints, or a lower strength',
    );
  }
}

/** Takes the one way out that some bans have left. Gives the bans that are still open, or nothing if one is broken. */
function propagate(domains: (readonly number[])[], bans: readonly Ban[], used?: Set<Ban>): Ban[] | undefined {
  const open: Ban[] = [];
  for (const ban of bans) {
    const undecided = undecidedTerms(ban, domains);
    if (!undecided) continue;
    const [term, second] = undecided;
    if (second) {
      open.push(ban);
      continue;
    }
    used?.add(ban);
    if (!term) return undefined;
    domains[term.partition] = narrowed(domains, term, false);
  }
  return open;
}

/** The terms that a row may or may not match. Nothing, if there is one that no row can match. */
function undecidedTerms({ terms }: Ban, domains: Domains): BlockSet[] | undefined {
  const undecided: BlockSet[] = [];
  for (const term of terms) {
    const domain = domains[term.partition] as number[];
    let held = 0;
    for (const block of domain) if (term.holds[block]) held++;
    if (held === 0) return undefined;
    if (held < domain.length) undecided.push(term);
  }
  return undecided;
}

function narrowed(domains: Domains, { partition, holds }: BlockSet, held: boolean): number[] {
  return (domains[partition] as number[]).filter((block): boolean => holds[block] === held);
}
