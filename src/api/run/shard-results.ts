import { createHash } from 'node:crypto';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Exported } from '../../../replayer/triage/causes.ts';
import { getOrCreate, groupBy } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Result } from '../../model/finding.ts';
import { shortHash } from '../../model/hash.ts';
import type { Hit } from '../../model/mutant.ts';
import type { Mutation } from '../../model/mutation.ts';
import type { Shard } from '../../model/shard.ts';
import type { Widget } from '../../model/state.ts';
import type { RecordedTest } from '../../model/suite.ts';
import { writeAtomically } from '../../store/disk.ts';
import { shardPathsIn } from '../../store/paths.ts';
import { StoredFile } from '../../store/stored-file.ts';
import { digestOf } from './checkpoints.ts';

const FILE_NAME = /^(record|replay|mutate)-\d+-of-\d+.*\.json$/;

/** Digests of what all shards of a job must share, by the words for it. */
export type Fingerprint = Record<'guirip version' | 'config' | 'tests' | 'build', string>;

/** A finding as a shard hands it on. Its trace is in Base64. */
export type ShardFinding = Exported & { evidence: Omit<Evidence, 'trace' | 'reach'> & { trace?: string } };

interface ShardWork {
  /** `turns` has each test's place in the whole. The tests are in a recording beside this file. */
  record: { turns: number[]; result: Result };
  /**
   * `judged` has the place of each test in the recording, and how many of its steps were taken. A shard reads only its
   * own tests' states, so its fingerprint has all tests' steps, and `ownTests` is a digest of its own.
   */
  replay: { ownTests: string; judged: [number, number][]; causes: ShardFinding[]; start: string; result: Result };
  mutate: { mutation: Omit<Mutation, 'tests'>; tests: { id: string; name: string; hits: Hit[] }[] };
}

export type Sharded = keyof ShardWork;

/** What one shard leaves for `merge`. */
export type ShardResult<C extends Sharded = Sharded> = {
  [K in C]: ShardWork[K] & {
    command: K;
    shard: Shard;
    fingerprint: Fingerprint;
    builds: { candidate: string; golden?: string };
  };
}[C];

export type FoundShard<C extends Sharded = Sharded> = ShardResult<C> & { path: string };

/** The results of all shards of one job, in their order. */
export type Shards<C extends Sharded = Sharded> = readonly [FoundShard<C>, ...FoundShard<C>[]];

/** Only the same version of guirip reads a shard's result, so beyond these keys it needs no schema. */
const shardSchema = z.looseObject({
  command: z.enum(['record', 'replay', 'mutate']),
  shard: z.object({ index: z.int().min(1), count: z.int().min(1) }),
  fingerprint: z.record(z.string(), z.string()),
});

/** Tells one recording's steps from another's, and reads no state. */
export function digestOfSteps(tests: readonly RecordedTest[]): string {
  return digestOf(tests.map(({ steps }) => digestOf(steps.map(({ event }) => event))));
}

/** Tells tests apart by their steps and their states. */
export function digestOfTests(tests: readonly RecordedTest[]): string {
  const hashes = new WeakMap<Widget, number>();
  const hashOf = (widget: Widget): number =>
    getOrCreate(hashes, widget, () => Number.parseInt(shortHash(JSON.stringify(widget)), 16));
  const digest = createHash('sha256').update(digestOfSteps(tests));
  for (const { observations } of tests)
    for (const { state } of observations) digest.update(new Uint32Array(state.map(hashOf)));
  return digest.digest('hex').slice(0, 16);
}

export async function writeShard(out: string, result: ShardResult): Promise<void> {
  const path = shardPathsIn(out, result.command, result.shard).result;
  await writeAtomically(path, JSON.stringify({ ...new StoredFile(path, 'shard').header, ...result }));
}

/** Reads the shards' results in these files and folders. They must be all those of one job, each once. */
export async function readShards(sources: readonly string[]): Promise<Shards> {
  const shards: FoundShard[] = [];
  for (const source of sources)
    for (const path of await filesAt(source))
      shards.push({ ...(await new StoredFile(path, 'shard').readJson(shardSchema)), path } as FoundShard);
  const [first, ...others] = shards.sort((a, b) => a.shard.index - b.shard.index);
  if (!first) throw refusal(`There is no shard in ${sources.join(', ')}. Give the folders that the shards wrote.`);
  for (const other of others) requireAlike(first, other);

  const byIndex = groupBy(shards, ({ shard }) => shard.index);
  const { count } = first.shard;
  for (const [index, same] of byIndex)
    if (same.length > 1)
      throw refusal(`Shard ${index}/${count} is there twice: ${same.map(({ path }) => path).join(' and ')}. Keep one.`);
  const missing = Array.from({ length: count }, (_, n) => n + 1).filter((index) => !byIndex.has(index));
  if (missing.length === 0) return [first, ...others];
  const flags = missing.map((index) => `--shard ${index}/${count}`).join(', ');
  throw refusal(`Shards are missing. Run "guirip ${first.command}" with ${flags}, or give their folders too.`);
}

export function requireAlike(
  first: Pick<FoundShard, 'path' | 'command' | 'shard' | 'fingerprint'>,
  other: FoundShard,
): void {
  const traits = (one: typeof first): Record<string, unknown> => ({
    command: one.command,
    'number of shards': one.shard.count,
    ...one.fingerprint,
  });
  const unlike = Object.keys(traits(first)).find((trait) => traits(first)[trait] !== traits(other)[trait]);
  if (unlike)
    throw refusal(
      `${first.path} and ${other.path} differ in their ${unlike}. Delete what is left from another job, or run the shards again.`,
    );
}

async function filesAt(source: string): Promise<string[]> {
  const found = await stat(source).catch((error) => {
    throw new StoredFile(source, 'shard').unreadable(error);
  });
  // A shell's `shards/*` also names the recordings beside the results.
  if (!found.isDirectory()) return source.endsWith('.jsonl') ? [] : [source];
  const entries = await readdir(source, { recursive: true, withFileTypes: true });
  return entries.filter(({ name }) => FILE_NAME.test(name)).map(({ parentPath, name }) => join(parentPath, name));
}

function refusal(message: string): GuiripError {
  return new GuiripError('bad-file', message);
}
