import type { Options } from '../config/options.ts';
import { claimFolder } from './folder/out-folder.ts';
import { saveModel, saveRecording } from './folder/stored.ts';
import { saveSuite } from './folder/stored-suite.ts';
import { RunEvents } from './run/events.ts';
import type { Run } from './run/recording-run.ts';

/** Stores files as a command does: a suite keeps the user's rows, and an edited or approved file is backed up. */
export async function save(
  folder: string,
  { model, suite, recording }: Partial<Omit<Run, 'result'>>,
  options: Pick<Options, 'onEvent'> = {},
): Promise<void> {
  using out = await claimFolder(folder, new RunEvents(options));
  if (model) await saveModel(out, model);
  if (suite) await saveSuite(out, suite);
  if (recording) await saveRecording(out, recording);
}
