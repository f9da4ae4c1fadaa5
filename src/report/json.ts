import type { Finding, Result } from '../model/finding.ts';

export interface FindingJson extends Omit<Finding, 'steps'> {
  steps: { label: string }[];
}

/** A field that is printed has to stay, so of a step only its words are. */
export function findingJson({ id, kind, summary, steps, differences }: Finding): FindingJson {
  return { id, kind, summary, steps: steps.map(({ label }) => ({ label })), differences };
}

export function resultJson({
  findings,
  flaky,
  unconfirmed,
  alreadyThere,
  masks,
  stats,
  coverage,
  skipped,
  complete,
}: Result): object {
  return {
    findings: findings.map(findingJson),
    flaky: flaky.map(findingJson),
    unconfirmed: unconfirmed.map(findingJson),
    alreadyThere: alreadyThere.map(findingJson),
    masks,
    stats,
    coverage,
    skipped,
    complete,
  };
}
