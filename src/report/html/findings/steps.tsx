import type { VNode } from 'preact';
import type { Finding } from '../../../model/finding.ts';

export function Steps({ steps }: Pick<Finding, 'steps'>): VNode {
  if (steps.length === 0) return <p>On loading the page</p>;
  return (
    <ol class="steps" aria-label="Steps">
      {steps.map(({ label }, index) => (
        <li key={index}>{label}</li>
      ))}
    </ol>
  );
}
