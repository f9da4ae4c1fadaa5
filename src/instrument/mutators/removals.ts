import type { AnyNode, BlockStatement } from 'acorn';
import type { MutationSite } from '../site.ts';
import { childrenOf, is, isAndOr, isDirective, isFunction, isUnary, withinFunction } from '../syntax.ts';
import { type CodeMutation, substitute } from './mutation.ts';

function isRemovableCall(node: AnyNode): boolean {
  if (is(node, 'AwaitExpression')) return isRemovableCall(node.argument);
  if (is(node, 'ChainExpression')) return isRemovableCall(node.expression);
  if (!is(node, 'CallExpression')) return false;
  const { callee } = node;
  // A function that is called where it is written has its body emptied instead.
  return !is(callee, 'Super') && !isFunction(is(callee, 'MemberExpression') ? callee.object : callee);
}

/** Whether it is all that a condition guards, so that forcing the condition removes it already. */
function isAllThatIsGuarded({ parent, key }: MutationSite): boolean {
  const outer = parent?.node;
  if (is(outer, 'IfStatement')) return !outer.alternate;
  if (isAndOr(outer)) return key === 'right';
  const isAlone = is(outer, 'ExpressionStatement') || (is(outer, 'BlockStatement') && outer.body.length === 1);
  return isAlone && !!parent && isAllThatIsGuarded(parent);
}

/** Whether a block of only this statement does nothing, or is emptied by a mutant of the statement. */
function isPointlessToEmpty(only: AnyNode, inFunction: boolean): boolean {
  if (is(only, 'ExpressionStatement')) return isRemovableCall(only.expression) || isAndOr(only.expression);
  if (is(only, 'IfStatement')) return !only.alternate;
  if (is(only, 'ReturnStatement')) return inFunction && !only.argument;
  return is(only, 'BlockStatement', 'WhileStatement');
}

function boundNames(pattern: AnyNode): string[] {
  if (is(pattern, 'Identifier')) return [pattern.name];
  const bindings = childrenOf(pattern).filter(([key]) => !['key', 'right', 'init'].includes(key));
  return bindings.flatMap(([, child]) => boundNames(child));
}

/** A `var` is declared even where its block is skipped. Whether a function is too depends on the mode: no mutant. */
function emptied(block: BlockStatement): string | undefined {
  const nodes = withinFunction(block);
  if (nodes.some((node) => is(node, 'FunctionDeclaration'))) return undefined;
  const names = nodes.flatMap((node) =>
    is(node, 'VariableDeclaration') && node.kind === 'var' ? boundNames(node) : [],
  );
  return names.length > 0 ? `{ var ${[...new Set(names)].join(', ')}; }` : '{}';
}

export function* call(site: MutationSite): Iterable<CodeMutation> {
  if (site.use === 'nothing' && isRemovableCall(site.node) && !isAllThatIsGuarded(site))
    yield substitute(site.node, 'call', 'void 0');
}

export function* block(site: MutationSite): Iterable<CodeMutation> {
  const { node, parent } = site;
  if (!is(node, 'BlockStatement') || isAllThatIsGuarded(site)) return;
  const inFunction = isFunction(parent?.node);
  const [first, second] = node.body.filter(
    (statement) => !isDirective(statement) && !is(statement, 'EmptyStatement', 'FunctionDeclaration'),
  );
  if (!first || (!second && isPointlessToEmpty(first, inFunction))) return;
  const replacement = inFunction ? '{}' : emptied(node);
  if (!replacement) return;
  yield {
    changes: [['block', replacement]],
    place(editor, mutant) {
      // In a nested block, a function's own declarations would be scoped and hoisted in another way.
      if (inFunction) editor.before(first, `if(${editor.call('on', mutant)})return;`);
      else editor.wrap(node, `{if(!${editor.call('on', mutant)})`, '}');
    },
  };
}

export function* arrowBody({ node, parent, key }: MutationSite): Iterable<CodeMutation> {
  if (key !== 'body' || !isFunction(parent?.node) || is(node, 'BlockStatement')) return;
  const givesNothing = isUnary(node, 'void') || (is(node, 'Identifier') && node.name === 'undefined');
  if (!givesNothing) yield substitute(node, 'block', 'void 0');
}
