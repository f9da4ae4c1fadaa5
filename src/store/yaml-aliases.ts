import { isAlias, isCollection, isNode, isPair, type Node } from 'yaml';

const MOST_DEPTH = 100;
/** The parser searches all of them for each alias. */
const MOST_ANCHORS_AND_ALIASES = 20_000;

/**
 * Refuses a document that is too large or too deep once its aliases are written out, as a few hundred bytes can be.
 * `mostRepeated` is how many entries all aliases together may stand for. Each node is visited once.
 */
export function checkAliases(root: unknown, mostRepeated: number, refuse: (problem: string, at: Node) => Error): void {
  const anchors = new Map<string, { size: number }>();
  let [repeated, references] = [0, 0];
  const sizeOf = (node: unknown, depth: number): number => {
    if (isPair(node)) return sizeOf(node.key, depth) + sizeOf(node.value, depth);
    if (!isNode(node)) return 0;
    const tooLarge = (what: string, most: number): Error =>
      refuse(`${what.replace('N', most.toLocaleString('en-US'))}; make it smaller`, node);
    if (depth > MOST_DEPTH) throw tooLarge('it has more than N levels', MOST_DEPTH);
    if ((isAlias(node) || node.anchor) && ++references > MOST_ANCHORS_AND_ALIASES)
      throw tooLarge('it has more than N anchors and aliases', MOST_ANCHORS_AND_ALIASES);
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor)
        throw refuse(
          `it is not valid YAML (*${node.source} has no anchor); put a text that starts with * in quotes`,
          node,
        );
      repeated += anchor.size;
      if (repeated > mostRepeated) throw tooLarge('its aliases stand for more than N entries', mostRepeated);
      return anchor.size;
    }
    // An alias inside its own anchor has no end.
    const own = { size: Number.POSITIVE_INFINITY };
    if (node.anchor) anchors.set(node.anchor, own);
    const items: unknown[] = isCollection(node) ? node.items : [];
    own.size = items.reduce((sum: number, item): number => sum + sizeOf(item, depth + 1), 1);
    return own.size;
  };
  sizeOf(root, 0);
}
