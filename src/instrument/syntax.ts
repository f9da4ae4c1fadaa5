import type { AnyNode, LogicalExpression } from 'acorn';

const LOOPS = ['WhileStatement', 'DoWhileStatement', 'ForStatement', 'ForInStatement', 'ForOfStatement'] as const;
const FUNCTIONS = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'] as const;

export type NodeOf<Type> = Extract<AnyNode, { type: Type }>;

export function is<Type extends AnyNode['type']>(
  node: AnyNode | null | undefined,
  ...types: Type[]
): node is NodeOf<Type> {
  return !!node && (types as string[]).includes(node.type);
}

export function isLoop(node: AnyNode | undefined): node is NodeOf<(typeof LOOPS)[number]> {
  return is(node, ...LOOPS);
}

export function isFunction(node: AnyNode | undefined): node is NodeOf<(typeof FUNCTIONS)[number]> {
  return is(node, ...FUNCTIONS);
}

export function isAndOr(node: AnyNode | undefined): node is LogicalExpression & { operator: '&&' | '||' } {
  return is(node, 'LogicalExpression') && node.operator !== '??';
}

export function isUnary<Operator extends string>(
  node: AnyNode | undefined,
  operator: Operator,
): node is NodeOf<'UnaryExpression'> & { operator: Operator } {
  return is(node, 'UnaryExpression') && node.operator === operator;
}

/** Also `!0` and `!1`, which minifiers write for `true` and `false`. */
export function isConstant(node: AnyNode): boolean {
  return is(isUnary(node, '!') ? node.argument : node, 'Literal');
}

export function isDirective(node: AnyNode): boolean {
  return is(node, 'ExpressionStatement') && node.directive !== undefined;
}

/** Each child, with the name of the property that holds it. */
export function childrenOf(node: AnyNode): [key: string, child: AnyNode][] {
  const children: [string, AnyNode][] = [];
  for (const [key, value] of Object.entries(node)) {
    if (typeof value !== 'object') continue;
    for (const child of Array.isArray(value) ? value : [value]) if (child?.type) children.push([key, child]);
  }
  return children;
}

/** The node and all below it, but for the insides of functions. */
export function withinFunction(root: AnyNode): AnyNode[] {
  const nodes = [root];
  for (const node of nodes) if (!isFunction(node)) for (const [, child] of childrenOf(node)) nodes.push(child);
  return nodes;
}

const BEFORE_TOKEN = /(?:[\s)]|\/\*[\s\S]*?\*\/|(?:\/\/|<!--|-->).*)*/y;

/** Where the next token starts, past comments and closing parentheses. */
export function tokenAfter(offset: number, source: string): number {
  BEFORE_TOKEN.lastIndex = offset;
  BEFORE_TOKEN.test(source);
  return BEFORE_TOKEN.lastIndex;
}
