import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { ARTIFACTS } from '../../config/options.ts';
import { newArtifacts } from '../../model/artifacts.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Recording, Snapshot } from '../../model/suite.ts';
import { findingPathsIn, pathsIn, subfolderIn } from '../../store/paths.ts';
import { commandWith, type Flags, optionsFrom } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { print, setExitCode } from '../print.ts';

type Kind = 'recording' | 'snapshot';

export function diffCommand(): Command {
  return commandWith('diff', ['out', 'config', 'json'])
    .description('compare two snapshots or two recordings, with no browser')
    .argument('<a>', 'the golden one: a file, or the --out folder that holds it')
    .argument('<b>', 'the one to compare with it')
    .action(run);
}

async function run(a: string, b: string, flags: Flags): Promise<void> {
  const options = await optionsFrom(flags);
  const [first, second] = [filesAt(a), filesAt(b)];
  const kind = (['recording', 'snapshot'] as const).find((name) => first[name] && second[name]);
  const { readRecording, readSnapshot } = await import('../../store/index.ts');
  const { diff, overlapOf } = await import('../../api/diff.ts');
  const read = (files: Partial<Record<Kind, string>>): Promise<Recording | Snapshot> => {
    const path = kind && files[kind];
    if (path) return kind === 'recording' ? readRecording(path) : readSnapshot(path);
    throw new GuiripError(
      'bad-option',
      `Of "${a}" and "${b}", one is a snapshot and one a recording. Give two of a kind.`,
    );
  };
  const artifacts = newArtifacts();
  const [golden, other] = [await read(first), await read(second)];
  const stats = overlapOf(golden, other);
  const findings = await diff(golden, other, { ...options, [ARTIFACTS]: artifacts });
  const out = subfolderIn(flags.out, 'diff');
  const { report } = await claimFolder(out);
  const { publishDiff } = await import('../publish.ts');
  const { formatFindings } = await import('../../report/terminal/result.ts');
  const { findingJson } = await import('../../report/ci/json.ts');
  const { optionsAsStored } = await import('../../api/run/settings.ts');
  await publishDiff(
    out,
    { builds: { golden: a, candidate: b }, overlap: stats },
    findings,
    artifacts,
    optionsAsStored(options, golden),
  );
  const specOf = (id: string): string => join(out, findingPathsIn(id).spec);
  const json = { findings: findings.map((finding) => findingJson(finding, specOf(finding.id))), stats, report };
  print(flags, json, (look) => formatFindings(findings, { ...look, report }, stats));
  setExitCode(findings);
}

function filesAt(path: string): Partial<Record<Kind, string>> {
  if (existsSync(path) && !statSync(path).isDirectory())
    return path.endsWith('.jsonl') ? { recording: path } : { snapshot: path };
  const { recording, snapshot } = pathsIn(path);
  const found = Object.entries({ recording, snapshot }).filter(([, file]) => existsSync(file));
  if (found.length > 0) return Object.fromEntries(found);
  throw new GuiripError(
    'bad-file',
    `There is no snapshot or recording at "${path}". Write one with "guirip snapshot" or "guirip record", or correct the path.`,
  );
}
