import type { ComponentChildren, VNode } from 'preact';
import { stepsInWords } from '../../../model/action.ts';
import type { Difference, Folded } from '../../../model/finding.ts';
import { definitionOf, isStyle } from '../../../model/properties/index.ts';
import { occasionInWords } from '../../folded.ts';
import { Table } from '../parts/table.tsx';
import { markAgainst } from './marking.ts';
import { differsOnlyInWhiteSpace, withVisibleWhiteSpace } from './white-space.ts';

const COLOUR = /\b(?:rgba?|hsla?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/;

const COLUMNS = ['Widget', 'Property', 'Golden', 'Candidate'];

export function Differences({ differences }: { differences: readonly Difference[] }): VNode {
  return (
    <div class="differences">
      <Table label="Differences" columns={COLUMNS} items={differences} cells={(one) => cellsOf(one)} />
    </div>
  );
}

export function FoldedDifferences({ folded }: { folded: readonly Folded[] }): VNode {
  const rows = folded.flatMap(({ steps, differences }) => differences.map((difference) => ({ steps, difference })));
  const when = (steps: Folded['steps']): VNode => (
    <div class="muted" title={stepsInWords(steps)}>
      {occasionInWords(steps)}
    </div>
  );
  return (
    <section class="differences">
      <h3>Put down to the same cause</h3>
      <Table
        label="Put down to the same cause"
        columns={COLUMNS}
        items={rows}
        cells={({ steps, difference }) => cellsOf(difference, when(steps))}
      />
    </section>
  );
}

function cellsOf({ widget, place, property, expected, actual }: Difference, note?: VNode): ComponentChildren[] {
  return [
    [<span title={place}>{widget}</span>, note],
    [property, differsOnlyInWhiteSpace(expected, actual) && <div class="muted">white space only</div>],
    <Value side="golden" property={property} value={expected} other={actual} />,
    <Value side="candidate" property={property} value={actual} other={expected} />,
  ];
}

interface ValueProps {
  side: 'golden' | 'candidate';
  property: string;
  value?: string;
  other?: string;
}

function Value({ side, property, value = definitionOf(property)?.describe.undeclared, other = '' }: ValueProps): VNode {
  if (!value) return <i class="muted">nothing</i>;
  const { before, differing, after } = markAgainst(value, other);
  const colour = isStyle(property) ? COLOUR.exec(value)?.[0] : undefined;
  return (
    <code class={`value ${side}`} title={value}>
      {colour && <span class="swatch" style={{ backgroundColor: colour }} />}
      {before}
      {differing && <mark>{differsOnlyInWhiteSpace(value, other) ? withVisibleWhiteSpace(differing) : differing}</mark>}
      {after}
    </code>
  );
}
