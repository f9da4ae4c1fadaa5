import type { Command } from 'commander';
import { commandWith, type Flags, optionsFrom, REPLAY_FLAGS } from '../flags.ts';
import { seenJson } from '../json.ts';
import { print } from '../print.ts';
import { runJob } from '../run-job.ts';

export function approveCommand(): Command {
  return commandWith('approve', REPLAY_FLAGS)
    .description('accept intended changes, in guirip-approvals.yaml and in the golden recording')
    .argument('[id...]', 'findings of the last check or replay (default: all)')
    .option('--candidate <target>', 'the build that has the changes (default: that of the last run)')
    .action(run);
}

async function run(ids: string[], flags: Flags & { candidate?: string }): Promise<void> {
  const options = await optionsFrom(flags);
  const { approve, terminal } = await import('../../index.ts');
  const approval = await runJob((controls) => approve(ids, { ...options, candidate: flags.candidate, ...controls }));
  const { findings, approved, left, added, removed, recording, approvals, strays } = approval;
  print(flags, { approved, left, added, removed, recording, approvals, notTaken: strays.map(seenJson) }, (look) =>
    findings.length === 0 ? 'The last run has no finding to approve.' : terminal.formatApproval(approval, look),
  );
}
