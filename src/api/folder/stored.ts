import { existsSync } from 'node:fs';
import { collapse } from '../../../ripper/graph/collapse.ts';
import type { Options, ShardOptions, SuiteOptions } from '../../config/options.ts';
import { GuiripError, unlessDamaged } from '../../model/errors.ts';
import type { Model } from '../../model/gui.ts';
import type { Recording, Suite } from '../../model/suite.ts';
import { readModel, readRecording, readSuite, writeModel, writeRecording } from '../../store/index.ts';
import type { OutPaths } from '../../store/paths.ts';
import { steadied } from '../run/steady.ts';
import { regenerate } from './backups.ts';
import type { OutFolder } from './out-folder.ts';
import { saveSuite } from './stored-suite.ts';

/** What a recording starts from. What is missing is made. */
interface Plan {
  model?: Model;
  suite?: Suite;
}

export function wantsNewSuite({ criterion, strength, length }: SuiteOptions): boolean {
  return (criterion ?? strength ?? length) !== undefined;
}

/** The model and the suite of the options, or else those of the folder. */
export async function readPlan(out: OutFolder | undefined, options: Plan & SuiteOptions): Promise<Plan> {
  return {
    model: options.model ?? (out && (await readIfThere(out, 'model', readModel))),
    suite: options.suite ?? (out && !wantsNewSuite(options) ? await readIfThere(out, 'suite', readSuite) : undefined),
  };
}

/** Notes its use, since the file may be left from another app or an older build. */
export async function readIfThere<T>(
  out: OutFolder,
  file: keyof OutPaths,
  read: (path: string) => Promise<T>,
): Promise<T | undefined> {
  const path = out.paths[file];
  if (!existsSync(path)) return undefined;
  const value = await read(path);
  out.note(`Using ${path}; delete it to have it made anew.`);
  return value;
}

/** Refuses a shard that lacks the files which all shards must start from. */
export function requireStored({ shard, out }: Options & ShardOptions, files: string, commands: string): void {
  if (shard)
    throw new GuiripError(
      'bad-option',
      `All shards need ${files} in ${out}, and no flag that makes a new suite. Run ${commands} first, and give each shard those files.`,
    );
}

/** The one that is about to be replaced. */
export async function earlierRecording({ paths }: OutFolder): Promise<Recording | undefined> {
  return existsSync(paths.recording) ? readRecording(paths.recording).catch(unlessDamaged) : undefined;
}

/** Writes the recording, with its old lines where it differs from the `earlier` one only in noise. */
export async function keepRecording(
  out: OutFolder,
  recording: Recording,
  earlier: Recording | undefined,
  options: Options,
): Promise<Recording> {
  const kept = steadied(recording, earlier, options);
  await saveRecording(out, kept);
  return kept;
}

export async function savePlan(out: OutFolder, { model, suite }: Required<Plan>, startedFrom: Plan): Promise<void> {
  await saveModel(out, model);
  // Rows beyond the budget would be lost by writing a stored suite again.
  if (!startedFrom.suite) await saveSuite(out, suite);
}

export function saveRecording(out: OutFolder, recording: Recording): Promise<void> {
  return regenerate(out, out.paths.recording, () => writeRecording(out.paths.recording, recording));
}

/** Writes the model with each event's reaching events and needs. */
export function saveModel(out: OutFolder, model: Model): Promise<void> {
  return regenerate(out, out.paths.model, () => writeModel(out.paths.model, model, collapse(model)));
}
