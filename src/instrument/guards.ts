import type { Editor } from './editor.ts';
import type { MutationSite } from './site.ts';
import { is, isDirective, isLoop, withinFunction } from './syntax.ts';

export function boundLoop({ node }: MutationSite, editor: Editor): void {
  if (!isLoop(node)) return;
  const awaits = withinFunction(node).some(
    (inner) => is(inner, 'AwaitExpression') || (is(inner, 'ForOfStatement') && inner.await),
  );
  editor.wrap(node.body, `{${editor.call(awaits ? 'asyncLoop' : 'loop')};`, '}');
}

function endsInExpression({ node, parent, key }: MutationSite): boolean {
  if (is(node, 'VariableDeclaration')) return !isLoop(parent?.node) || key === 'body';
  if (is(node, 'ExportDefaultDeclaration')) return !node.declaration.type.endsWith('Declaration');
  return is(node, 'ExpressionStatement', 'ReturnStatement', 'ThrowStatement', 'PropertyDefinition');
}

/** `a++` ends its statement before a line that starts with a bracket. The call that it becomes would not. */
export function closeStatement(site: MutationSite, editor: Editor): void {
  const { node } = site;
  if (endsInExpression(site) && !isDirective(node) && editor.source[node.end - 1] !== ';') editor.after(node.end, ';');
}
