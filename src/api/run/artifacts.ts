import type { Rules } from '../../../oracles/index.ts';
import { EvidenceCollector } from '../../../replayer/evidence/collector.ts';
import type { Triage } from '../../../replayer/triage/triage.ts';
import type { Subjects } from '../../../replayer/triage/trials.ts';
import type { BrowserSession } from '../../browser/session/session.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { Artifacts } from '../../model/artifacts.ts';
import { withoutNamedSecrets } from '../../safety/secrets.ts';

/** A trace costs a second and up to megabytes, and nobody opens more than a few. */
const MOST_TRACES = 20;

/** Gathers the evidence for the findings that are new since the last call. Only a command has a dossier. */
export async function updateArtifacts(
  artifacts: Artifacts | undefined,
  triage: Triage,
  subjects: Subjects<BrowserSession>,
  rules: Rules,
): Promise<void> {
  if (!artifacts) return;
  artifacts.start = startOf([subjects.candidate, ...(subjects.golden ? [subjects.golden] : [])]);
  const gathered = triage.cases().map(async ({ finding, symptom: { trial }, reach }, index) => {
    const known = artifacts.evidence.get(finding.id);
    const wanted = { trace: index < MOST_TRACES, spec: !artifacts.picturesOnly };
    const evidence = known ?? (await new EvidenceCollector(finding, trial, rules).hold(subjects, wanted));
    return [finding.id, { ...evidence, reach }] as const;
  });
  artifacts.evidence = new Map(await Promise.all(gathered));
}

/** The start page, relative to a `baseURL`. It spells out what the builds share, so that a shorter base does too. */
export function startOf(builds: readonly Build[]): string {
  const urls = builds.map(({ instances }) => new URL(instances[0].url));
  const shared = (part: (url: URL) => string): string | undefined =>
    new Set(urls.map(part)).size === 1 ? urls.map(part)[0] : undefined;
  const file = shared(({ pathname }) => pathname.replace(/.*\//, './'));
  const path = urls.length > 1 && file !== './' ? shared(({ pathname }) => pathname) : undefined;
  const page = path ?? file;
  const start =
    (page === undefined ? '' : page + (shared(({ search }) => search) ?? '')) + (shared(({ hash }) => hash) ?? '');
  // An address that holds a secret is left to the `baseURL` whole.
  return withoutNamedSecrets(start) === start ? start : '';
}
