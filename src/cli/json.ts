import { pick } from 'es-toolkit/object';
import type { Difference, Finding, Folded, Result } from '../index.ts';

interface SeenJson {
  steps: { label: string }[];
  differences: Difference[];
}

export interface FindingJson
  extends Pick<Finding, 'id' | 'kind' | 'summary' | 'title' | 'isMinor' | 'changedCode'>,
    SeenJson {
  folded?: SeenJson[];
  spec?: string;
}

export function findingJson(finding: Finding, spec?: string): FindingJson {
  const { id, kind, summary, title, isMinor, folded, changedCode } = finding;
  return { id, kind, summary, title, isMinor, ...seenJson(finding), folded: folded?.map(seenJson), changedCode, spec };
}

/** Of a step, only the label is printed: a field that is once in the JSON has to stay there. */
export function seenJson({ steps, differences }: Folded): SeenJson {
  return { steps: steps.map(({ label }) => ({ label })), differences };
}

export function resultJson(result: Result, specOf?: (id: string) => string): object {
  const { findings, flaky, unconfirmed, alreadyThere } = result;
  const rest = pick(result, [
    'masks',
    'traceability',
    'stats',
    'coverage',
    'pages',
    'forms',
    'changes',
    'skipped',
    'complete',
    'stoppedEarly',
  ]);
  return {
    findings: findings.map((finding) => findingJson(finding, specOf?.(finding.id))),
    approved: result.approved?.map((finding) => findingJson(finding)),
    flaky: flaky.map((finding) => findingJson(finding)),
    unconfirmed: unconfirmed.map((finding) => findingJson(finding)),
    alreadyThere: alreadyThere.map((finding) => findingJson(finding)),
    ...rest,
  };
}
