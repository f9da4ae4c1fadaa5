import type { AnyNode } from 'acorn';
import type { MutationOperator } from '../../model/mutant.ts';
import type { Editor } from '../editor.ts';
import type { MutationSite } from '../site.ts';

/** The mutants of one node that share a switch. */
export interface CodeMutation {
  changes: [operator: MutationOperator, replacement: string][];
  /** Writes the switch, given the number of the first mutant. */
  place(editor: Editor, mutant: number): void;
}

export type Mutator = (site: MutationSite, source: string) => Iterable<CodeMutation>;

export function textOf({ start, end }: AnyNode, source: string): string {
  return source.slice(start, end);
}

/** A mutant that is evaluated in the expression's stead. The replacement must be short and on one line. */
export function substitute(node: AnyNode, operator: MutationOperator, replacement: string): CodeMutation {
  return {
    changes: [[operator, replacement]],
    place: (editor, mutant) =>
      editor.wrap(node, `${editor.openCall('pass')}${editor.call('on', mutant)}?${replacement}:`, ')'),
  };
}

/** A mutant that gives the opposite of a boolean expression. */
export function opposite(node: AnyNode, operator: MutationOperator, replacement: string): CodeMutation {
  return { changes: [[operator, replacement]], place: (editor, mutant) => editor.passThrough(node, 'flip', mutant) };
}
