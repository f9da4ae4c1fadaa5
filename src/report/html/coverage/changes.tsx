import type { VNode } from 'preact';
import type { ChangeCoverage } from '../../../model/change.ts';
import { changeLines, neverRan, placeOfChange } from '../../change-lines.ts';
import { Section } from '../parts/section.tsx';
import { Table } from '../parts/table.tsx';

/** In what the builds' code differs, with what never ran first. */
export function Changes({ changes }: { changes: ChangeCoverage[] }): VNode {
  return (
    <Section title="Changed code" note={changeLines({ changes }).join(' ')}>
      {changes.length > 0 && (
        <Table
          label="Changed code"
          columns={['Where', 'Kind', 'Name', 'Ran']}
          items={[...neverRan({ changes }), ...changes.filter(({ ran }) => ran)]}
          cells={(change) => [
            <code>{placeOfChange(change)}</code>,
            change.kind,
            change.name,
            change.ran ? <span>Yes</span> : <strong>No</strong>,
          ]}
        />
      )}
    </Section>
  );
}
