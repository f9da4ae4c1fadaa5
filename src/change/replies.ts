import { uniq } from 'es-toolkit/array';
import { wordsOf } from '../model/change.ts';
import { templateOf } from '../model/template.ts';
import type { Sides } from './functions.ts';
import { withoutStamps } from './stamps.ts';

/** Scripts and styles are compared as code. */
const CODE = /<(script|style)\b[\s\S]*?<\/\1>|<link\b[^>]*>|<!--[\s\S]*?-->/gi;

/** Before a tag, and between the members of JSON. */
const BETWEEN_PIECES = /(?=<)|\n|[,{}[\]](?=\s*["{[\]}])/;

const HINT = { address: 0.4, text: 0.7 };

/** What one server has answered to a request, twice. */
export interface Replies {
  texts: readonly string[];
  origins: readonly string[];
}

/**
 * The tags, texts and fields that one server always has and the other never. Numbers are left out of that: two servers
 * seldom agree on their clocks and counters, and a number that a user sees is compared on the page.
 */
export function differingPieces({ golden, candidate }: Sides<Replies>): string[] {
  if (golden.texts.every((text, index) => text === candidate.texts[index])) return [];
  const [ours, theirs] = [piecesOf(golden), piecesOf(candidate)];
  const onlyIn = ([first = new Set(), ...rest]: Set<string>[], others: Set<string>[]): string[] =>
    [...first].filter((piece) => rest.every((set) => set.has(piece)) && !others.some((set) => set.has(piece)));
  return uniq([...onlyIn(ours, theirs), ...onlyIn(theirs, ours)]);
}

function piecesOf({ texts, origins }: Replies): Set<string>[] {
  const plain = (piece: string): string => templateOf(piece).replace(/\s+/g, ' ').trim();
  return texts.map(
    (text) =>
      new Set(origins.reduce(withoutStamps, text.replace(CODE, '')).split(BETWEEN_PIECES).map(plain).filter(Boolean)),
  );
}

/** The words of the address, and what the pieces say to a user or name. */
export function hintsOfReply(address: string, pieces: readonly string[]): Map<string, number> {
  const texts = pieces.flatMap((piece) => piece.split(/<\/?\w+|[\w-]+="|[">]/));
  const hints = (some: string[], weight: number): [string, number][] =>
    some.map((text) => [wordsOf(text).join(' '), weight]);
  return new Map([...hints(address.split(/[/?&=]/), HINT.address), ...hints(texts, HINT.text)]);
}
