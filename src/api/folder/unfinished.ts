import { rm } from 'node:fs/promises';
import { GuiripError } from '../../model/errors.ts';
import type { Resumable } from '../../store/paths.ts';
import { unfinishedPathsIn } from '../../store/paths.ts';
import { requireMark } from './marks.ts';
import type { OutFolder } from './out-folder.ts';
import { writeUntestedReports } from './reports.ts';

/** A run that ends with one of these has nothing that the same command could go on from. */
const FINAL_ERRORS = ['not-enough-tested', 'no-events', 'server-state'];
const UNTESTED_ERRORS = ['not-enough-tested', 'no-events', 'bad-login'];

/** Runs a command that keeps its progress in the folder, and drops that when there is no more use for it. */
export async function keepingProgress<T>(out: OutFolder, command: Resumable, work: () => Promise<T>): Promise<T> {
  const paths = unfinishedPathsIn(out.path, command);
  await requireMark(paths.progress, 'progress');
  await requireMark(paths.recording, 'recording');
  const drop = (): Promise<unknown> => Promise.all(Object.values(paths).map((path) => rm(path, { force: true })));
  const result = await work().catch(async (error) => {
    if (error instanceof GuiripError && FINAL_ERRORS.includes(error.code)) await drop();
    if (error instanceof GuiripError && UNTESTED_ERRORS.includes(error.code))
      await writeUntestedReports(out, error.message);
    throw error;
  });
  await drop();
  return result;
}
