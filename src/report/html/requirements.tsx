import type { VNode } from 'preact';
import type { Traceability } from '../../model/form-spec.ts';
import { Section } from './parts/section.tsx';
import { Table } from './parts/table.tsx';

/** The traceability matrix, and the tests that it counts. */
export function RequirementsView({ requirements, tests }: Traceability): VNode {
  return (
    <div class="page">
      {requirements.length > 0 && (
        <Section title="Requirements" note="One passes when all of its tests do.">
          <Table
            label="Requirements"
            columns={['Requirement', 'Result', 'Tests', 'Text']}
            items={requirements}
            cells={(one) => [one.requirement, <Outcome result={one.result} />, one.tests.join(', '), one.text]}
          />
        </Section>
      )}
      <Section title="Tests" note="Each is a path from the root of a requirement tree to a leaf.">
        <Table
          label="Tests"
          columns={['Test', 'Result', 'Inputs', 'Expected, or what was wrong']}
          items={[...tests.entries()]}
          cells={([index, test]) => [
            index + 1,
            <Outcome result={test.result} />,
            inWords(test.inputs),
            test.failures.join('; ') || inWords(test.expected),
          ]}
        />
      </Section>
    </div>
  );
}

function Outcome({ result }: { result: string }): VNode {
  return <span class={`outcome ${result}`}>{result.replace('-', ' ')}</span>;
}

function inWords(values: Record<string, string>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${value}`)
    .join('; ');
}
