import { existsSync } from 'node:fs';
import { uniq } from 'es-toolkit/array';
import { approvalOf } from '../../oracles/index.ts';
import type { Ruling } from '../../replayer/approve/blame.ts';
import { renamedRows } from '../../replayer/approve/rename.ts';
import { EventNames } from '../config/event-names.ts';
import type { Options } from '../config/options.ts';
import { GuiripError } from '../model/errors.ts';
import type { Model } from '../model/gui.ts';
import { isOutsidePage } from '../model/result-source.ts';
import type { Approval } from '../report/terminal/approval.ts';
import { shownTarget } from '../safety/secrets.ts';
import { addApprovals, readApprovals } from '../store/approvals.ts';
import { readModel, readRecording, readResult, writeRecording, writeResult } from '../store/index.ts';
import { DEFAULT_OUT, pathsIn } from '../store/paths.ts';
import { SuiteDocument } from '../store/suite-document.ts';
import { storedCandidateRun } from './folder/candidate-run.ts';
import { findingIn, lastBuild } from './folder/last-run.ts';
import { claimFolder } from './folder/out-folder.ts';
import { saveModel } from './folder/stored.ts';
import { type RevisedRecording, reviseRecording } from './run/approval.ts';
import { RunEvents } from './run/events.ts';

export interface ApproveOptions extends Options {
  /** The build that has the changes (default: that of the last run). */
  candidate?: string;
}

/** Takes findings of the last run in `out` into the approvals file, and into the recording, model and suite. No `ids` means all findings. */
export async function approve(ids: readonly string[] = [], options: ApproveOptions = {}): Promise<Approval> {
  options.signal?.throwIfAborted();
  const { out: folder = DEFAULT_OUT } = options;
  const paths = pathsIn(folder);
  const { builds: named, reach, candidateVersion, ...result } = await readResult(paths.result);
  const { findings } = result;
  const chosen = ids.length > 0 ? ids.map((id) => findingIn(findings, id, folder)) : findings;
  const nothing = { findings, approved: [], left: [], changed: [], added: [], removed: [], tests: 0, strays: [] };
  if (chosen.length === 0) return { ...nothing, recording: paths.recording };
  const { approvals } = options;
  if (approvals) await readApprovals(approvals);
  if (approvals && named.candidate === undefined && options.candidate === undefined) {
    await addApprovals(approvals, chosen.map(approvalOf));
    const left = findings.filter((finding) => !chosen.includes(finding));
    await writeResult(paths.result, { ...result, findings: left }, { builds: named, reach });
    return { ...nothing, approved: chosen.map(({ id }) => id), left: left.map(({ id }) => id), approvals };
  }
  if (chosen.every(({ differences }) => differences.every(isOutsidePage)))
    throw new GuiripError(
      'bad-option',
      'What a log, a file or a command must give is not in the recording. If the new result is right, change the expected one in your table or simulator.',
    );
  const rulings = findings.map((finding): Ruling => {
    const known = reach[finding.id];
    if (known) return { finding, reach: known, isApproved: chosen.includes(finding) };
    throw new GuiripError('bad-file', 'The last run was stopped before its end. Run it again, then approve.');
  });
  const candidate = options.candidate ?? (await lastBuild(folder, 'candidate', 'Give it with --candidate'));

  const events = new RunEvents(options);
  using out = await claimFolder(folder, events);
  const recording = await readRecording(paths.recording);
  const model = existsSync(paths.model) ? await readModel(paths.model) : undefined;
  const suite = existsSync(paths.suite) ? await SuiteDocument.open(paths.suite) : undefined;
  const candidateRun = options.candidate === undefined ? await storedCandidateRun(folder, candidateVersion) : undefined;
  const revised = await reviseRecording(candidate, rulings, { recording, model, candidateRun }, options, { events });

  // Not noted as generated, so that a later run backs it up before it records anew.
  await writeRecording(paths.recording, revised.recording);
  if (approvals) await addApprovals(approvals, revised.approved.map(approvalOf));
  if (revised.model) await saveModel(out, revised.model);
  if (suite) await updateSuite(suite, revised, model, options);
  const left = findings.filter((finding) => !revised.approved.includes(finding));
  const shown = shownTarget(candidate);
  const builds = { recorded: left.length === 0 ? shown : undefined, candidate: shown };
  await writeResult(paths.result, { ...result, findings: left }, { builds, reach, candidateVersion });
  return {
    findings,
    approved: revised.approved.map(({ id }) => id),
    left: left.map(({ id }) => id),
    changed: left.filter((finding) => chosen.includes(finding)).map(({ id }) => id),
    added: revised.added.events,
    removed: [...revised.removed],
    tests: revised.added.tests.length,
    strays: revised.strays,
    recording: paths.recording,
    approvals,
  };
}

/** Renames and removes events in the stored rows, and adds the rows of new events. */
async function updateSuite(
  suite: SuiteDocument,
  revised: RevisedRecording,
  model: Model | undefined,
  options: Options,
): Promise<void> {
  const { added, renamed, removed } = revised;
  if (added.tests.length + renamed.size + removed.size === 0) return;
  const [names, ids] = [new EventNames(options.events ?? {}, model?.events), model?.events.map(({ id }) => id) ?? []];
  const items = uniq(suite.rows.flat());
  const renamedItems = renamedRows(
    items.map((item) => [item]),
    revised,
    (name) => names.among(ids, name),
  );
  const byItem = new Map(items.map((item, index) => [item, renamedItems[index]?.[0]]));
  suite.rename((item) => byItem.get(item));
  suite.add(added.tests.map(({ row }) => row));
  await suite.save();
}
