import type { AnyNode } from 'acorn';
import { is, isAndOr, isFunction, isUnary } from './syntax.ts';

/** A node and what its surroundings make of it. */
export interface MutationSite {
  node: AnyNode;
  parent?: MutationSite;
  /** The parent's property that holds the node. */
  key: string;
  depth: number;
  /** How much of an expression's value matters. */
  use: 'value' | 'truth' | 'nothing';
  /** A decision chooses what runs next. Its parts are the operands of the `&&`, `||` and `!` that it is made of. */
  role?: 'decision' | 'part';
}

export function childSite(parent: MutationSite, key: string, node: AnyNode): MutationSite {
  return { node, parent, key, depth: parent.depth + 1, use: useOf(parent, key, node), role: roleOf(parent, key, node) };
}

/** The innermost function that holds the site. */
export function functionAround({ parent }: MutationSite): AnyNode | undefined {
  return !parent || isFunction(parent.node) ? parent?.node : functionAround(parent);
}

/** A sequence hands its role on to its last expression. */
export function isDecision({ node, role }: MutationSite): boolean {
  return role === 'decision' && !is(node, 'SequenceExpression');
}

function isTest(parent: AnyNode, key: string): boolean {
  return key === 'test' && !is(parent, 'SwitchCase');
}

function useOf({ node: parent, use }: MutationSite, key: string, node: AnyNode): MutationSite['use'] {
  if (isTest(parent, key)) return 'truth';
  if (is(parent, 'ExpressionStatement') || isUnary(parent, 'void')) return 'nothing';
  if (is(parent, 'ForStatement') && key !== 'body') return 'nothing';
  if (isUnary(parent, '!')) return use === 'nothing' ? use : 'truth';
  if (is(parent, 'SequenceExpression')) return parent.expressions.at(-1) === node ? use : 'nothing';
  if (is(parent, 'ConditionalExpression') || (is(parent, 'LogicalExpression') && key === 'right')) return use;
  return isAndOr(parent) && use !== 'value' ? 'truth' : 'value';
}

function roleOf({ node: parent, role }: MutationSite, key: string, node: AnyNode): MutationSite['role'] {
  if (isTest(parent, key)) return 'decision';
  if (role && (isAndOr(parent) || isUnary(parent, '!'))) return 'part';
  if (role === 'decision' && is(parent, 'SequenceExpression') && parent.expressions.at(-1) === node) return role;
  // `ready && start()` is a branch, and is what a minifier makes of an `if`.
  return isAndOr(parent) && key === 'left' ? 'decision' : undefined;
}
