import type { AnyNode, BinaryExpression, LogicalExpression } from 'acorn';
import type { MutationOperator } from '../../model/mutant.ts';
import { BINARY_SWAPS, type BinaryOperator, LOGICAL_SWAPS } from '../runtime/protocol.ts';
import type { MutationSite } from '../site.ts';
import { is, isConstant, isUnary, tokenAfter } from '../syntax.ts';
import { type CodeMutation, opposite, substitute, textOf } from './mutation.ts';

const EQUALITY_SWAPS: Partial<Record<string, string>> = { '==': '!=', '!=': '==', '===': '!==', '!==': '===' };

/** With this on its right, an operator and its swap give the same. */
const NEUTRAL_OPERANDS: Partial<Record<string, number>> = { '+': 0, '-': 0, '*': 1, '/': 1 };

/** To swap an assignment's operator its right side would be written twice, so the mutant changes that side's value. */
const ASSIGNMENTS: Partial<Record<string, [method: 'negate' | 'invert', prefix: string]>> = {
  '+=': ['negate', '-'],
  '-=': ['negate', '-'],
  '*=': ['invert', '1 / '],
  '/=': ['invert', '1 / '],
};

/** A target is written twice, so it may hold no line break, markup, function or other update. */
const UNFIT_TO_COPY = /[\n\r\u2028\u2029<{]|=>|\+\+|--/;

function isText(node: AnyNode): boolean {
  let rest = node;
  for (; is(rest, 'BinaryExpression') && rest.operator === '+'; rest = rest.left) if (isText(rest.right)) return true;
  return is(rest, 'TemplateLiteral') || (is(rest, 'Literal') && typeof rest.value === 'string');
}

function isNeutral(operator: string, right: AnyNode): boolean {
  const operand = isUnary(right, '-') ? right.argument : right;
  return is(operand, 'Literal') && operand.value === NEUTRAL_OPERANDS[operator];
}

function sidesOf(node: BinaryExpression | LogicalExpression, source: string): [left: string, right: string] {
  const at = tokenAfter(node.left.end, source);
  const [left, right] = [source.slice(node.start, at), source.slice(at + node.operator.length, node.end)];
  // A line break stays, since it may end a comment.
  return [left.endsWith(' ') ? left.slice(0, -1) : left, right.startsWith(' ') ? right.slice(1) : right];
}

export function* equality({ node, use }: MutationSite, source: string): Iterable<CodeMutation> {
  if (!is(node, 'BinaryExpression') || use === 'nothing') return;
  const swap = EQUALITY_SWAPS[node.operator];
  if (swap) yield opposite(node, 'equality', sidesOf(node, source).join(` ${swap} `));
}

export function* orderAndArithmetic({ node, use }: MutationSite, source: string): Iterable<CodeMutation> {
  if (!is(node, 'BinaryExpression') || use === 'nothing' || !(node.operator in BINARY_SWAPS)) return;
  if (isNeutral(node.operator, node.right) || (node.operator === '+' && isText(node))) return;
  const swaps = BINARY_SWAPS[node.operator as BinaryOperator];
  const kinds: MutationOperator[] = swaps.length === 1 ? ['arithmetic'] : ['boundary', 'equality'];
  yield {
    changes: kinds.map((kind, index) => [kind, sidesOf(node, source).join(` ${swaps[index]} `)]),
    place(editor, mutant) {
      editor.replaceToken(tokenAfter(node.left.end, source), node.operator, ',');
      editor.passThrough(node, 'binary', mutant, `"${node.operator}"`);
    },
  };
}

export function* logic({ node, parent }: MutationSite, source: string): Iterable<CodeMutation> {
  if (!is(node, 'LogicalExpression')) return;
  const swap = LOGICAL_SWAPS[node.operator];
  const [left, right] = sidesOf(node, source);
  const grouped = (text: string, neighbour: AnyNode | undefined): string =>
    is(neighbour, 'LogicalExpression') && neighbour.operator !== swap ? `(${text})` : text;
  const replacement = `${node.left.start === node.start ? grouped(left, node.left) : left} ${swap} ${right}`;
  yield {
    changes: [['logic', grouped(replacement, parent?.node)]],
    place(editor, mutant) {
      editor.replaceToken(tokenAfter(node.left.end, source), node.operator, ')?');
      const opening = editor.openCall('pass') + editor.openCall('goesOn', mutant, `"${node.operator}"`);
      editor.wrap(node, opening, `:${editor.call('left')})`);
    },
  };
}

export function* negation({ node, use }: MutationSite, source: string): Iterable<CodeMutation> {
  if (!isUnary(node, '!') || use === 'nothing' || isConstant(node)) return;
  const { argument } = node;
  // Their own mutants are the same as this one.
  if (isUnary(argument, '!') || (is(argument, 'BinaryExpression') && argument.operator in EQUALITY_SWAPS)) return;
  const text = textOf(node, source);
  yield opposite(node, 'logic', use === 'truth' ? text.slice(1) : `!${text}`);
}

export function* update({ node }: MutationSite, source: string): Iterable<CodeMutation> {
  if (!is(node, 'UpdateExpression')) return;
  const text = textOf(node, source);
  const target = node.prefix ? text.slice(2) : text.slice(0, -2);
  const swap = node.operator === '++' ? '--' : '++';
  if (!UNFIT_TO_COPY.test(target)) yield substitute(node, 'update', node.prefix ? swap + target : target + swap);
}

export function* assignment({ node }: MutationSite, source: string): Iterable<CodeMutation> {
  if (!is(node, 'AssignmentExpression')) return;
  const change = ASSIGNMENTS[node.operator];
  if (!change || isText(node.right) || isNeutral(node.operator.charAt(0), node.right)) return;
  const [method, prefix] = change;
  const target = source.slice(node.start, tokenAfter(node.left.end, source));
  yield {
    changes: [['update', `${target}${node.operator} ${prefix}(${textOf(node.right, source)})`]],
    place: (editor, mutant) => editor.passThrough(node.right, method, mutant),
  };
}
