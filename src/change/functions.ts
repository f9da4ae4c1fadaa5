import { intersection, maxBy, uniq } from 'es-toolkit/array';
import { type Gap, itemsAt, matchAnywhere, matchInOrder, splitAt } from '../../oracles/align/sequences.ts';
import { groupBy } from '../model/collections.ts';
import { type CodeFunction, type CodeToken, labelOf } from './outline.ts';
import { rewiredIn } from './rewiring.ts';

/** Where so many of a script's functions differ in their syntax alone, it went through another minifier. */
const REMINIFIED = { count: 20, share: 0.05 };

/** Changed functions are paired by their likeness where there are no more possible pairs than this between two others. */
const MOST_PAIRS = 2500;

export interface ChangedFunction {
  code: CodeFunction;
  /** Those that its counterpart lacks, or that stand where the counterpart has more. None if it has no counterpart. */
  tokens: CodeToken[];
  /** The same for that counterpart. */
  otherTokens: CodeToken[];
}

export type Sides<T> = Record<'golden' | 'candidate', T>;

/** The functions that only one build has, in the order in which they are given. */
export function changedFunctions({ golden, candidate }: Sides<readonly CodeFunction[]>): Sides<ChangedFunction[]> {
  const all = { left: golden, right: candidate };
  const keyOf = (code: CodeFunction): string => `${code.shape} ${labelOf(code)}`;
  const inOrder = matchInOrder(golden.map(keyOf), candidate.map(keyOf));
  const gaps = splitAt(all, inOrder);
  const unmoved = unmatchedBy(({ shape }) => shape, {
    left: gaps.flatMap(({ left }) => left),
    right: gaps.flatMap(({ right }) => right),
  });
  const { left, right } = withoutReminified(unmoved);
  const changed = new Map(
    [...left, ...right].map((code): [CodeFunction, ChangedFunction] => [code, { code, tokens: [], otherTokens: [] }]),
  );
  const pair = (was: CodeFunction, is: CodeFunction, tokens: Sides<CodeToken[]>): void => {
    changed.set(was, { code: was, tokens: tokens.golden, otherTokens: tokens.candidate });
    changed.set(is, { code: is, tokens: tokens.candidate, otherTokens: tokens.golden });
  };
  for (const gap of gaps) {
    const isChanged = (code: CodeFunction): boolean => changed.has(code);
    for (const [was, is] of likePairs({ left: gap.left.filter(isChanged), right: gap.right.filter(isChanged) }))
      pair(was, is, differingTokens(was, is));
  }
  for (const [was, uses] of groupBy(rewiredIn(all, inOrder), ([{ owner }]) => owner))
    pair(was, uses[0]?.[1].owner ?? was, {
      golden: uses.map(([one]) => one),
      candidate: uses.map(([, other]) => other),
    });
  const changedAmong = (functions: readonly CodeFunction[]): ChangedFunction[] =>
    functions.flatMap((code) => changed.get(code) ?? []);
  return { golden: changedAmong(golden), candidate: changedAmong(candidate) };
}

function unmatchedBy(keyOf: (code: CodeFunction) => string, gap: Gap<CodeFunction>): Gap<CodeFunction> {
  const matched = new Set(itemsAt(gap, matchAnywhere(gap.left.map(keyOf), gap.right.map(keyOf))).flat());
  const isLeft = (code: CodeFunction): boolean => !matched.has(code);
  return { left: gap.left.filter(isLeft), right: gap.right.filter(isLeft) };
}

/** Minifiers turn conditions around and join statements, each in its own way. They keep properties and strings. */
function withoutReminified(gap: Gap<CodeFunction>): Gap<CodeFunction> {
  const otherTerms = unmatchedBy((code) => textsOf(code).sort().join('\n'), gap);
  const real = new Set([...otherTerms.left, ...otherTerms.right]);
  const respelled = groupBy(
    [...gap.left, ...gap.right].filter((code) => !real.has(code)),
    ({ script }) => script,
  );
  const isChanged = (code: CodeFunction): boolean => {
    const { length = 0 } = respelled.get(code.script) ?? {};
    const isReminified = length >= Math.max(REMINIFIED.count, REMINIFIED.share * code.script.functions.length);
    return !isReminified || (real.has(code) && textsOf(code).length > 0);
  };
  return { left: gap.left.filter(isChanged), right: gap.right.filter(isChanged) };
}

function textsOf({ tokens }: CodeFunction): string[] {
  return uniq(tokens.flatMap(({ term }) => (typeof term === 'string' && term !== 'undefined' ? term : [])));
}

function likePairs({ left, right }: Gap<CodeFunction>): [CodeFunction, CodeFunction][] {
  if (left.length * right.length > MOST_PAIRS) return [];
  const wordsOf = (code: CodeFunction): string[] => uniq([labelOf(code), ...code.tokens.map(({ text }) => text)]);
  const free = new Map(right.map((code) => [code, wordsOf(code)]));
  return left.flatMap((was): [CodeFunction, CodeFunction][] => {
    const own = wordsOf(was);
    const [is] = maxBy([...free], ([, words]) => intersection(own, words).length / (own.length + words.length)) ?? [];
    return is && free.delete(is) ? [[was, is]] : [];
  });
}

function differingTokens(was: CodeFunction, is: CodeFunction): Sides<CodeToken[]> {
  const [before, after] = [was.tokens.map(({ text }) => text), is.tokens.map(({ text }) => text)];
  const pairs = matchInOrder(before, after);
  const differing: Sides<CodeToken[]> = { golden: [], candidate: [] };
  const between = ({ tokens }: CodeFunction, from: number, to: number): CodeToken[] =>
    tokens.slice(to > from ? from : Math.max(0, from - 1), to);
  let [left, right] = [0, 0];
  for (const [leftEnd, rightEnd] of [...pairs, [before.length, after.length] as const]) {
    if (leftEnd > left || rightEnd > right) {
      differing.golden = differing.golden.concat(between(was, left, leftEnd));
      differing.candidate = differing.candidate.concat(between(is, right, rightEnd));
    }
    [left, right] = [leftEnd + 1, rightEnd + 1];
  }
  return differing;
}
