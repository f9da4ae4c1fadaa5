import type { AnyNode } from 'acorn';
import { MOST_PROBES, PROBE_MARKS } from '../model/change.ts';
import { Editor, type Span } from './editor.ts';
import { is, isDirective, isFunction, tokenAfter } from './syntax.ts';

/** Where a probe can stand. `alone` is a statement that is all of a branch or a loop's body; `entry` has no length. */
export interface ProbePoint extends Span {
  form: 'in list' | 'alone' | 'expression' | 'entry';
}

export interface NumberedProbe {
  number: number;
  point: ProbePoint;
}

function isExecutable(node: AnyNode | null | undefined): boolean {
  if (is(node, 'ExportNamedDeclaration')) return isExecutable(node.declaration);
  if (is(node, 'ExportDefaultDeclaration')) return !is(node.declaration, 'FunctionDeclaration');
  if (!node || isDirective(node) || is(node, 'BlockStatement', 'EmptyStatement')) return false;
  return node.type.endsWith('Statement') || is(node, 'VariableDeclaration', 'ClassDeclaration');
}

/** The point before a statement, or before the expression that is an arrow function's body. `key` holds it in `outer`. */
export function statementPointOf(node: AnyNode, outer: AnyNode | undefined, key: string): ProbePoint | undefined {
  // Nothing may come between a label and its loop.
  if ((key !== 'body' && key !== 'consequent' && key !== 'alternate') || is(outer, 'LabeledStatement'))
    return undefined;
  const { start, end } = node;
  if (isFunction(outer) && !is(node, 'BlockStatement')) return { start, end, form: 'expression' };
  const isInList = is(outer, 'Program', 'BlockStatement', 'StaticBlock', 'SwitchCase');
  return isExecutable(node) ? { start, end, form: isInList ? 'in list' : 'alone' } : undefined;
}

/** The point that every call of a function passes, given its body. A program is the body of its top level. */
export function entryPointOf(body: AnyNode): ProbePoint {
  if (!is(body, 'BlockStatement', 'Program')) return { start: body.start, end: body.end, form: 'expression' };
  const { start = body.end - Number(is(body, 'BlockStatement')) } = body.body.find((one) => !isDirective(one)) ?? {};
  return { start, end: start, form: 'entry' };
}

export function placeProbe(editor: Editor, point: ProbePoint, probe: string): void {
  if (point.form === 'expression') editor.wrap(point, `(${probe},`, ')');
  else if (point.form === 'alone') editor.wrap(point, `{${probe};`, '}');
  else if (point.form === 'in list') editor.before(point, `${probe};`);
  else editor.after(point.start, `;${probe};`);
}

/** The script with probes that mark their numbers. They need no prelude, so a function also runs as text in a worker. */
export function withProbes(source: string, probes: readonly NumberedProbe[]): string {
  const editor = new Editor(source);
  const innerFirst = probes.toSorted((a, b) => a.point.end - b.point.end || b.point.start - a.point.start);
  for (const { number, point } of innerFirst)
    if (number < MOST_PROBES)
      placeProbe(editor, point, `typeof ${PROBE_MARKS}=="object"&&(${PROBE_MARKS}[${number}]=1)`);
  for (const end of new Set(probes.flatMap(({ point }) => (endsByLineBreak(point, source) ? point.end : []))))
    editor.after(end, ';');
  return editor.toString();
}

/** After `i++` or an arrow's body, a line that begins with a bracket is a new statement. After a probe's `)` it would not be. */
function endsByLineBreak({ form, end }: ProbePoint, source: string): boolean {
  const next = tokenAfter(end, source);
  return (
    form === 'expression' && /[([`+/-]/.test(source.charAt(next)) && /^[^)]*\n[^)]*$/.test(source.slice(end, next))
  );
}
