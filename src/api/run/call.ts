import type { Options, ReportOptions, ShardOptions, SuiteOptions } from '../../config/options.ts';
import { GuiripError } from '../../model/errors.ts';
import { isResumable } from '../../store/paths.ts';
import { claimFolder, type OutFolder } from '../folder/out-folder.ts';
import { writeRunReports } from '../folder/reports.ts';
import { keepingProgress } from '../folder/unfinished.ts';
import { RunEvents } from './events.ts';

const SHARDED = ['record', 'replay', 'mutate'];

/** One call of a library function: its listeners, and the folder that it works in. */
export interface Call {
  events: RunEvents;
  out?: OutFolder;
  /** The folder for checkpoints, where this call can be resumed. */
  progressIn?: string;
}

/** Does a library function's work. With `out`, the folder is locked meanwhile, and the reports listen. */
export async function runCall<T>(
  name: string,
  options: Options & SuiteOptions & ReportOptions & ShardOptions,
  work: (call: Call) => Promise<T>,
): Promise<T> {
  options.signal?.throwIfAborted();
  checkShard(name, options);
  const events = new RunEvents(options);
  if (options.out === undefined) return work({ events });
  using out = await claimFolder(options.out, events);
  events.on('finished', (run) => writeRunReports(out, run, options));
  if (!isResumable(name)) return await work({ events, out });
  return await keepingProgress(out, name, () => work({ events, out, progressIn: out.path }));
}

function checkShard(name: string, { shard, out }: Options & ShardOptions): void {
  if (!shard) return;
  const refuse = (problem: string): Error => new GuiripError('bad-option', problem);
  if (!SHARDED.includes(name)) throw refuse(`Only ${SHARDED.join(', ')} take a shard. Give ${name} none.`);
  if (out === undefined) throw refuse('A shard leaves its part in a folder. Give "out" too.');
  const { index, count } = shard;
  if (!Number.isInteger(index) || !Number.isInteger(count) || index < 1 || index > count)
    throw refuse('Give a shard as whole numbers, with an index from 1 to its count, such as {index: 2, count: 4}.');
}
