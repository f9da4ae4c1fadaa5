import type { Pair } from '../../oracles/align/chain.ts';
import type { Gap } from '../../oracles/align/sequences.ts';
import { getOrCreate } from '../model/collections.ts';
import type { Binding, CodeFunction, CodeToken } from './outline.ts';

/** A variable's declaration says more of its counterpart than all its uses. */
const DECLARATION_VOTES = 1000;

/** One variable in each build, at the same place in two functions of one shape. */
interface Use {
  tokens: [CodeToken, CodeToken];
  bindings: [Binding, Binding];
}

/**
 * A function keeps its shape when it calls `deleteRow` in place of `deleteColumn`. What tells is that other functions
 * pair those variables otherwise. Gives the tokens of both builds at which that happens.
 */
export function rewiredIn({ left, right }: Gap<CodeFunction>, pairs: readonly Pair[]): [CodeToken, CodeToken][] {
  const votes = new Map<Binding, Map<Binding, number>>();
  const vote = (one: Binding, other: Binding, count: number): void => {
    const own = getOrCreate(votes, one, () => new Map<Binding, number>());
    own.set(other, (own.get(other) ?? 0) + count);
  };
  const outerUses = pairs.flatMap(([from, to], index) => {
    const uses = firstUses(left[from], right[to]);
    const isOwn = ({ bindings: [was] }: Use): boolean => was.owner === left[from] && !was.imported;
    for (const use of uses) {
      const [was, is] = use.bindings;
      const count = isOwn(use) ? DECLARATION_VOTES : 1;
      vote(was, is, count);
      vote(is, was, count);
    }
    // Next to a function that came or went, one of several with the same shape may have the wrong partner.
    const isBeside = (step: number): boolean => {
      const [one = from + step, other = to + step] = pairs[index + step] ?? [];
      return one - from === other - to;
    };
    return isBeside(-1) && isBeside(1) ? uses.filter((use) => !isOwn(use)) : [];
  });
  // A variable has a counterpart in each chunk that imports it.
  const isOutvoted = (one: Binding, other: Binding): boolean => {
    const own = votes.get(one) ?? new Map<Binding, number>();
    return [...own].some(
      ([rival, count]) => rival.owner.script === other.owner.script && count > (own.get(other) ?? 0),
    );
  };
  return outerUses.flatMap(({ tokens, bindings: [was, is] }) =>
    isOutvoted(was, is) || isOutvoted(is, was) ? [tokens] : [],
  );
}

function firstUses(was: CodeFunction | undefined, is: CodeFunction | undefined): Use[] {
  const uses = new Map<Binding, Use>();
  for (const [index, token] of was?.tokens.entries() ?? []) {
    const other = is?.tokens[index];
    if (typeof token.term === 'object' && typeof other?.term === 'object' && !uses.has(token.term))
      uses.set(token.term, { tokens: [token, other], bindings: [token.term, other.term] });
  }
  return [...uses.values()];
}
