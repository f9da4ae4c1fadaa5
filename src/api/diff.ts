import { intersection } from 'es-toolkit/array';
import { changesBetween, diffSnapshots, indexesOn, type Rules, trialsOf } from '../../oracles/index.ts';
import { EvidenceCollector } from '../../replayer/evidence/collector.ts';
import { beginsWith } from '../../replayer/record/prefix.ts';
import type { Trial } from '../../replayer/triage/causes.ts';
import { casesIn } from '../../replayer/triage/recorded-causes.ts';
import type { Options } from '../config/options.ts';
import { differingKeys } from '../config/stored-settings.ts';
import { GuiripError } from '../model/errors.ts';
import type { Evidence, Shot, Shots } from '../model/evidence.ts';
import type { Finding } from '../model/finding.ts';
import { comparableAmong } from '../model/properties/index.ts';
import type { Recording, Snapshot, Trace } from '../model/suite.ts';
import { subfolderIn } from '../store/paths.ts';
import { claimFolder } from './folder/out-folder.ts';
import { writeDiffReports } from './folder/reports.ts';
import { overlapOf } from './overlap.ts';
import type { RunEvidence } from './run/events.ts';
import { RunEvents } from './run/events.ts';
import { optionsAsStored, settingsOf } from './run/settings.ts';

type Diffable = Snapshot | Recording;

export interface DiffOptions extends Options {
  /** What the reports call the two. */
  names?: { golden: string; candidate: string };
}

/** Compares two snapshots or two recordings, with no browser. The first is the golden one. */
export async function diff<T extends Diffable>(a: T, b: T, options: DiffOptions = {}): Promise<Finding[]> {
  options.signal?.throwIfAborted();
  requireSamePage(a, b);
  const [first, second] = [a, b].map((file) => optionsAsStored(options, file).compare?.properties ?? []);
  const properties = comparableAmong(intersection(first ?? [], second ?? []), [a.settings?.fonts, b.settings?.fonts]);
  const { rules } = await settingsOf({ ...options, compare: { ...options.compare, properties } }, [a, b]);
  const findings = findingsBetween(a, b, rules);
  if (options.out === undefined) return findings;
  const evidence = await evidenceOf(findings, [a, b], { ...rules, masks: [...a.masks, ...b.masks] });
  using out = await claimFolder(subfolderIn(options.out, 'diff'), new RunEvents(options));
  await writeDiffReports(
    out,
    { builds: options.names, overlap: overlapOf(a, b) },
    findings,
    evidence,
    optionsAsStored(options, a),
  );
  return findings;
}

/** Other settings would show as changes of the app. A file of format version 1 does not tell its own. */
function requireSamePage({ settings: first }: Diffable, { settings: second }: Diffable): void {
  if (!first || !second) return;
  const [key] = differingKeys(first.page, second.page);
  if (!key) return;
  const [one, other] = [first, second].map(({ page }) => JSON.stringify(page[key]));
  throw new GuiripError(
    'bad-file',
    `The first file was made with page.${key} ${one}, and the second with ${other}. Set page.${key} in the config, and make one of them again.`,
  );
}

function findingsBetween(golden: Diffable, candidate: Diffable, rules: Rules): Finding[] {
  if ('tests' in golden && 'tests' in candidate)
    return casesIn(trialsOf(golden, candidate, rules)).map(({ finding }) => finding);
  if ('observation' in golden && 'observation' in candidate) return diffSnapshots(golden, candidate, rules);
  throw new GuiripError('bad-file', 'A snapshot cannot be compared with a recording. Give two of one kind.');
}

async function evidenceOf(findings: Finding[], [a, b]: [Diffable, Diffable], rules: Rules): Promise<RunEvidence> {
  const byFinding = new Map<string, Evidence>();
  const snapshots = 'observation' in a && 'observation' in b ? ([a, b] as const) : undefined;
  const changes = snapshots && changesBetween(snapshots[0].observation.state, snapshots[1].observation.state, rules);
  for (const finding of findings) {
    const places = new Set(finding.differences.map(({ place }) => place));
    const own = changes?.filter(({ widget }) => places.has(widget.place)) ?? [];
    const shots: Shots = {
      golden: outlined(snapshots?.[0], indexesOn('golden', own)),
      candidate: outlined(snapshots?.[1], indexesOn('candidate', own)),
    };
    const trial: Trial = { expected: traceOf(finding, a), actual: traceOf(finding, b) };
    const specPlan = await new EvidenceCollector(finding, trial, rules).fromRecords();
    byFinding.set(finding.id, { shots, specPlan, reach: { spots: [], knocksOn: false } });
  }
  return { byFinding, start: '' };
}

function outlined(snapshot: Snapshot | undefined, indexes: number[]): Shot | undefined {
  const picture = snapshot?.picture;
  return picture && { ...picture, boxes: indexes.flatMap((index) => picture.boxes[index - 1] ?? []) };
}

/** One of the two recordings may lack the finding's last step. */
function traceOf({ steps }: Finding, stored: Diffable): Trace {
  if ('observation' in stored) return { steps: [], observations: [stored.observation] };
  const taking = (some: Finding['steps']): Trace | undefined => stored.tests.find((test) => beginsWith(test, some));
  const before = taking(steps.slice(0, -1))?.observations.slice(0, steps.length) ?? [];
  return taking(steps) ?? { steps: steps.slice(0, -1), observations: before };
}
