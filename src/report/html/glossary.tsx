import type { VNode } from 'preact';

const MEANINGS = {
  'Golden, candidate': 'The build that is taken to be right, and the one that is compared with it.',
  Finding: 'One cause of different behaviour, which showed again from a clean start, with the shortest steps to it.',
  'State, unreachable, crash':
    'The page shows something else; a step can no longer be performed; the page threw an error, hung or failed.',
  Event: 'One thing that a user can do: a gesture on a widget, such as a click on Save.',
  Window: 'A page, a dialog or a menu.',
  Group: 'Events that bear on each other, and so are combined more thoroughly.',
  EFG: 'Event-flow graph. An edge from one event to another says that the second can be performed right after the first.',
  'Structural event': 'One that only opens or closes a menu, a dialog, a panel or a tab.',
  EIG: 'Event-interaction graph: the EFG without its structural events. Copy → Edit → Paste becomes Copy → Paste.',
  'Reaching events': 'The structural events that uncover an event: Edit, for Paste in the Edit menu.',
  'Pair, tuple': 'Two events in a given order; any number of them. An event may be paired with itself.',
  'Strength, length': 'How many events a tuple has (t), and how many a planned test has.',
  't-cover (2-cover)': 'Tests in which each tuple runs side by side: Copy, Paste.',
  't-plus-cover (2⁺-cover)': 'Tests in which each tuple runs in order, with other events between: Copy, Undo, Paste.',
  't-star-cover (2*-cover)': 'Tests in which each tuple runs in both ways: side by side, and with events between.',
  'covering-array': 'Tests in which each tuple runs at every choice of positions: first and second, first and third, …',
  Infeasible: 'No user can do it either, as when the first event of a pair disables the second.',
  Mask: 'A part of a value that is not compared, since it varies in the golden build itself, such as a clock.',
};

export type Term = keyof typeof MEANINGS;

export function Glossary({ terms }: { terms: readonly Term[] }): VNode {
  return (
    <details class="glossary">
      <summary>What the terms mean</summary>
      <dl>
        {terms.map((term) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd class="muted">{MEANINGS[term]}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
