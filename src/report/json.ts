import type { Finding, Result } from '../model/finding.ts';

export interface FindingJson extends Omit<Finding, 'steps'> {
  steps: { label: string }[];
  spec?: string;
}

/** A field that is printed has to stay, so of a step only its words are. */
export function findingJson({ id, kind, summary, steps, differences }: Finding, spec?: string): FindingJson {
  return { id, kind, summary, steps: steps.map(({ label }) => ({ label })), differences, spec };
}

export function resultJson(
  { findings, flaky, unconfirmed, alreadyThere, masks, traceability, stats, coverage, skipped, complete }: Result,
  specOf?: (id: string) => string,
): object {
  return {
    findings: findings.map((finding) => findingJson(finding, specOf?.(finding.id))),
    flaky: flaky.map((finding) => findingJson(finding)),
    unconfirmed: unconfirmed.map((finding) => findingJson(finding)),
    alreadyThere: alreadyThere.map((finding) => findingJson(finding)),
    masks,
    traceability,
    stats,
    coverage,
    skipped,
    complete,
  };
}
