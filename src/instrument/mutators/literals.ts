import type { AnyNode } from 'acorn';
import type { MutationSite } from '../site.ts';
import { is, isConstant, isUnary } from '../syntax.ts';
import { type CodeMutation, substitute } from './mutation.ts';

/** Their literals name modules and exports. Most must stay literals, and a wrong one only fails to load. */
const LINKING: AnyNode['type'][] = [
  'ImportDeclaration',
  'ImportSpecifier',
  'ImportAttribute',
  'ImportExpression',
  'ExportAllDeclaration',
  'ExportNamedDeclaration',
  'ExportSpecifier',
];

/** On these sides of these operators, one more would be the boundary mutant again. */
const COUNTED_DOWN = ['right <', 'right >=', 'left >', 'left <='];

/** A call put at the head of `new [].constructor(2)` would take the `new` for itself. */
function headsNew({ key, parent }: MutationSite): boolean {
  if (key === 'callee') return is(parent?.node, 'NewExpression');
  return (key === 'object' || key === 'tag') && !!parent && headsNew(parent);
}

function isFixed(site: MutationSite, parent: AnyNode): boolean {
  if (site.use === 'nothing' || site.key === 'quasi' || LINKING.includes(parent.type) || headsNew(site)) return true;
  if (site.key === 'key') return !('computed' in parent && parent.computed);
  // Another name for a type only makes the comparison constant, as the condition's mutants do.
  const comparesType =
    is(parent, 'BinaryExpression') && [parent.left, parent.right].some((side) => isUnary(side, 'typeof'));
  return comparesType || (isUnary(parent, '!') && is(site.node, 'Literal'));
}

function otherNumber(value: number, { use, key }: MutationSite, parent: AnyNode): string | undefined {
  if (use === 'truth') return value ? '0' : '1';
  if (key === 'object' || value + 1 === value) return undefined;
  const countsDown = is(parent, 'BinaryExpression') && COUNTED_DOWN.includes(`${key} ${parent.operator}`);
  return String(countsDown ? value - 1 : value + 1);
}

function replacementOf(site: MutationSite, parent: AnyNode): string | undefined {
  const { node, use } = site;
  if (isUnary(node, '!') && isConstant(node)) return String(is(node.argument, 'Literal') && !!node.argument.value);
  if (is(node, 'Literal')) {
    if (typeof node.value === 'boolean') return String(!node.value);
    if (typeof node.value === 'string') return node.value ? '""' : '"guirip"';
    if (typeof node.value === 'number') return otherNumber(node.value, site, parent);
  }
  if (is(node, 'TemplateLiteral')) return node.end - node.start > 2 ? '""' : '"guirip"';
  if (use === 'truth') return undefined;
  if (is(node, 'ArrayExpression') && node.elements.length > 0) return '[]';
  return is(node, 'ObjectExpression') && node.properties.length > 0 ? '{}' : undefined;
}

export function* literal(site: MutationSite): Iterable<CodeMutation> {
  if (!site.parent) return;
  const replacement = replacementOf(site, site.parent.node);
  if (replacement && !isFixed(site, site.parent.node)) yield substitute(site.node, 'literal', replacement);
}
