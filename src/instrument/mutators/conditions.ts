import { isDecision, type MutationSite } from '../site.ts';
import { is, isAndOr, isConstant, isLoop } from '../syntax.ts';
import { type CodeMutation, textOf } from './mutation.ts';

function forcedValues(site: MutationSite): boolean[] {
  const { node, parent, role } = site;
  if (isDecision(site)) {
    const owner = is(parent?.node, 'SequenceExpression') ? parent?.parent : parent;
    // A loop that cannot end says nothing of the tests.
    return isLoop(owner?.node) ? [false] : [true, false];
  }
  const whole = parent?.node;
  if (role !== 'part' || !isAndOr(whole) || (isAndOr(node) && node.operator === whole.operator)) return [];
  // This drops the operand. The other value would force the whole, which has that mutant already.
  return [whole.operator === '&&'];
}

/** The condition is still evaluated. Only so is a test in which it has the forced value known to be unaffected. */
export function* condition(site: MutationSite, source: string): Iterable<CodeMutation> {
  const { node, use } = site;
  if (use !== 'truth' || isConstant(node)) return;
  for (const value of forcedValues(site))
    yield {
      changes: [['condition', `(${textOf(node, source)}, ${value})`]],
      place: (editor, mutant) => editor.passThrough(node, 'force', mutant, value),
    };
}
