import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { EventNames } from '../../config/event-names.ts';
import { unique } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import { seenJson } from '../../report/ci/json.ts';
import { shownTarget } from '../../safety/secrets.ts';
import { pathsIn } from '../../store/paths.ts';
import { commandWith, type Flags, optionsFrom, REPLAY_FLAGS } from '../flags.ts';
import { findingIn, lastBuild } from '../last-run.ts';
import { claimFolder } from '../out-folder.ts';
import { print } from '../print.ts';
import { saveModel } from '../stored.ts';
import { withProgress } from '../with-progress.ts';

export function approveCommand(): Command {
  return commandWith('approve', REPLAY_FLAGS)
    .description('take intended changes into the golden recording')
    .argument('[id...]', 'findings of the last check or replay (default: all)')
    .option('--candidate <target>', 'the build that has the changes (default: that of the last run)')
    .action(run);
}

async function run(ids: string[], flags: Flags & { candidate?: string }): Promise<void> {
  const { out } = flags;
  const options = await optionsFrom(flags);
  const files = await import('../../store/index.ts');
  const paths = pathsIn(out);
  const { builds: _builds, reach, ...result } = await files.readResult(paths.result);
  const { findings } = result;
  const chosen = ids.length > 0 ? ids.map((id) => findingIn(findings, id, out)) : findings;
  if (chosen.length === 0) {
    const nothing = { approved: [], left: [], added: [], removed: [], notTaken: [], recording: paths.recording };
    print(flags, nothing, () => 'The last run has no finding to approve.');
    return;
  }
  const rulings = findings.map((finding) => {
    const known = reach[finding.id];
    if (known) return { finding, reach: known, isApproved: chosen.includes(finding) };
    throw new GuiripError('bad-file', 'The last run was stopped before its end. Run it again, then approve.');
  });
  const candidate = flags.candidate ?? (await lastBuild(out, 'candidate', 'Give it with --candidate'));
  await claimFolder(out);
  const recording = await files.readRecording(paths.recording);
  const model = existsSync(paths.model) ? await files.readModel(paths.model) : undefined;
  const { SuiteDocument } = await import('../../store/suite-document.ts');
  const suite = existsSync(paths.suite) ? await SuiteDocument.open(paths.suite) : undefined;

  const { approve } = await import('../../api/approve.ts');
  const { renamedRows } = await import('../../../replayer/approve/rename.ts');
  const { formatApproval } = await import('../../report/terminal/approval.ts');
  const approval = await withProgress((onProgress) =>
    approve(candidate, rulings, { recording, model }, { ...options, onProgress }),
  );
  const { added, renamed, removed, strays } = approval;
  // Not noted as generated, so that a later run backs it up before it records anew.
  await files.writeRecording(paths.recording, approval.recording);
  if (approval.model) await saveModel(paths.model, approval.model);
  if (suite && added.tests.length + renamed.size + removed.size > 0) {
    const [names, ids] = [new EventNames(options.events ?? {}), model?.events.map(({ id }) => id) ?? []];
    const items = unique(suite.rows.flat());
    const renamedItems = renamedRows(
      items.map((item) => [item]),
      approval,
      (name) => names.among(ids, name),
    );
    const byItem = new Map(items.map((item, index) => [item, renamedItems[index]?.[0]]));
    suite.rename((item) => byItem.get(item));
    suite.add(added.tests.map(({ row }) => row));
    await suite.save();
  }
  const left = findings.filter((finding) => !approval.approved.includes(finding));
  const builds = {
    recorded: left.length === 0 ? shownTarget(candidate) : undefined,
    candidate: shownTarget(candidate),
  };
  await files.writeResult(paths.result, { ...result, findings: left }, { builds, reach });

  const told = {
    approved: approval.approved.map(({ id }) => id),
    left: left.map(({ id }) => id),
    added: added.events,
    removed: [...removed],
    recording: paths.recording,
  };
  const changed = left.filter((finding) => chosen.includes(finding)).map(({ id }) => id);
  print(flags, { ...told, notTaken: strays.map(seenJson) }, (look) =>
    formatApproval({ ...told, findings, changed, tests: added.tests.length, strays }, look),
  );
}
