import type { VNode } from 'preact';
import type { Difference } from '../../../model/finding.ts';
import { STYLE_PROPERTIES, UNDECLARED } from '../../../model/state.ts';
import { Table } from '../parts/table.tsx';
import { markAgainst } from './marking.ts';

const COLOUR = /\b(?:rgba?|hsla?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)/;

export function Differences({ differences }: { differences: readonly Difference[] }): VNode {
  return (
    <div class="differences">
      <Table
        label="Differences"
        columns={['Widget', 'Property', 'Golden', 'Candidate']}
        items={differences}
        cells={({ widget, place, property, expected, actual }) => [
          <span title={place}>{widget}</span>,
          property,
          <Value side="golden" property={property} value={expected} other={actual} />,
          <Value side="candidate" property={property} value={actual} other={expected} />,
        ]}
      />
    </div>
  );
}

interface ValueProps {
  side: 'golden' | 'candidate';
  property: string;
  value?: string;
  other?: string;
}

function Value({ side, property, value = UNDECLARED.get(property), other = '' }: ValueProps): VNode {
  if (!value) return <i class="muted">nothing</i>;
  const { before, differing, after } = markAgainst(value, other);
  const colour = STYLE_PROPERTIES.has(property) ? COLOUR.exec(value)?.[0] : undefined;
  return (
    <code class={`value ${side}`} title={value}>
      {colour && <span class="swatch" style={{ backgroundColor: colour }} />}
      {before}
      {differing && <mark>{differing}</mark>}
      {after}
    </code>
  );
}
