import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Recording, Snapshot } from '../../index.ts';
import { findingPathsIn, GuiripError, pathsIn, subfolderIn } from '../../light.ts';
import { commandWith, type Flags, optionsFrom } from '../flags.ts';
import { findingJson } from '../json.ts';
import { print, setExitCode } from '../print.ts';

type FileKind = 'recording' | 'snapshot';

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
  const { diff, overlapOf, readRecording, readSnapshot, terminal } = await import('../../index.ts');
  const read = (files: Partial<Record<FileKind, string>>): Promise<Recording | Snapshot> => {
    const path = kind && files[kind];
    if (path) return kind === 'recording' ? readRecording(path) : readSnapshot(path);
    throw new GuiripError(
      'bad-option',
      `Of "${a}" and "${b}", one is a snapshot and one a recording. Give two of a kind.`,
    );
  };
  const [golden, other] = [await read(first), await read(second)];
  const stats = overlapOf(golden, other);
  const findings = await diff(golden, other, { ...options, names: { golden: a, candidate: b } });
  const out = subfolderIn(flags.out, 'diff');
  const { report } = pathsIn(out);
  const specOf = (id: string): string => join(out, findingPathsIn(id).spec);
  const json = { findings: findings.map((finding) => findingJson(finding, specOf(finding.id))), stats, report };
  print(flags, json, (look) => terminal.formatFindings(findings, { ...look, report }, stats));
  setExitCode(findings);
}

function filesAt(path: string): Partial<Record<FileKind, string>> {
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
