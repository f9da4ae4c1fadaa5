import { Command, InvalidArgumentError, Option } from 'commander';
import { pick } from 'es-toolkit/object';
import type { CheckOptions, Options, RecordOptions, Shard, SuiteOptions } from '../index.ts';
import { CRITERIA, DEFAULT_APPROVALS, DEFAULT_OUT, GuiripError, LIMITS, parseDuration } from '../light.ts';

const MOST_SHARDS = 1000;

export interface Flags
  extends SuiteOptions,
    Pick<Options, 'budget' | 'seed' | 'workers' | 'headed' | 'connect' | 'writes' | 'reset'> {
  storageState?: string;
  out: string;
  config?: string;
  base?: string;
  json?: boolean;
  minCoverage?: number;
  minChangeCoverage?: number;
  aim?: boolean;
  cache?: boolean;
  stopEarly?: boolean;
  minScore?: number;
  include?: string[];
  seeded?: string[];
  shard?: Shard;
}

const FLAGS = {
  criterion: new Option('--criterion <name>', 'what the suite covers (default: what finds most, in order)').choices(
    CRITERIA,
  ),
  strength: new Option('--strength <t>', 'how many events are combined').argParser(wholeNumber(1)),
  length: new Option('--length <k>', 'how many events a row has').argParser(wholeNumber(1)),
  out: new Option('--out <dir>', "the folder for guirip's files").default(DEFAULT_OUT),
  config: new Option('--config <file>', 'the config (default: guirip.yaml or guirip.yml, if it is there)'),
  base: new Option(
    '--base <ref>',
    'with no build given: compare with the merge base of this (default: the main branch)',
  ),
  budget: new Option('--budget <time>', 'the time for the whole command, such as 90s or 5m').argParser(duration),
  seed: new Option('--seed <n>', 'the same seed gives the same tests (default: 1)').argParser(wholeNumber()),
  workers: new Option('--workers <n>', 'how many tests run at once').argParser(wholeNumber(1, LIMITS.workers)),
  headed: new Option('--headed', 'show the browser'),
  connect: new Option('--connect <url>', 'use the browsers of the Playwright server at ws://…; repeatable').argParser(
    collect,
  ),
  shard: new Option('--shard <i/n>', 'do part i of n, and leave it for "guirip merge"').argParser(shard),
  writes: new Option(
    '--writes <mode>',
    "the app's write requests (default: to loopback only, or with --reset)",
  ).choices(['allow', 'block']),
  reset: new Option(
    '--reset <command>',
    "a command or URL that restores the server's data; $GUIRIP_TARGET is the build's URL",
  ),
  storageState: new Option('--storage-state <file>', "Playwright's file of cookies and storage, to start logged in"),
  minCoverage: new Option(
    '--min-coverage <percent>',
    'exit with 2 if less than this of what is feasible ran',
  ).argParser(share),
  minChangeCoverage: new Option(
    '--min-change-coverage <percent>',
    'exit with 2 if less than this of the changed code ran',
  ).argParser(share),
  aim: new Option('--no-aim', "do not look at the builds' code, and spread the budget evenly"),
  cache: new Option('--no-cache', 'do not use what earlier runs learned of which events run which code'),
  stopEarly: new Option('--stop-early', 'end once the changed code has run and its events have been combined'),
  minScore: new Option('--min-score <percent>', 'exit with 1 if less than this of all mutants is killed').argParser(
    share,
  ),
  include: new Option(
    '--include <glob>',
    'mutate the scripts whose URL path or source path matches; repeatable',
  ).argParser(collect),
  seeded: new Option(
    '--seeded <target>',
    'a build with a fault of your own, to score beside the mutants; repeatable',
  ).argParser(collect),
  json: new Option('--json', 'print one JSON object'),
} satisfies Record<keyof Flags, Option>;

export const SUITE_FLAGS = ['criterion', 'strength', 'length'] as const;
export const AIM_FLAGS = ['aim', 'cache'] as const;
export const SEEDING_FLAGS = ['include', 'seeded'] as const;
export const BROWSER_FLAGS = [
  'out',
  'config',
  'budget',
  'seed',
  'workers',
  'headed',
  'connect',
  'writes',
  'reset',
  'storageState',
  'json',
] as const;

/** The seed is the recording's. */
export const REPLAY_FLAGS = BROWSER_FLAGS.filter((flag) => flag !== 'seed');

export function commandWith(name: string, flags: readonly (keyof Flags)[]): Command {
  return flags.reduce((command, flag) => command.addOption(FLAGS[flag]), new Command(name));
}

/** The flags that a finding's command lines need to do as this run did. */
export function commandFlagsOf(flags: Partial<Flags>): string[] {
  return Object.entries({
    config: flags.config,
    writes: flags.writes,
    // The command may hold a password in any form.
    reset: flags.reset && '…',
    'storage-state': flags.storageState,
  }).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, value]));
}

/** The config, and over it the flags that were given. */
export async function optionsFrom(flags: Partial<Flags>): Promise<RecordOptions & CheckOptions> {
  if (flags.shard && (flags.minCoverage ?? flags.minScore) !== undefined)
    throw new GuiripError('bad-option', 'A shard sees only its part of the job. Give the minimum to "guirip merge".');
  const { loadConfig } = await import('../index.ts');
  const { budget, seed, workers, headed, connect, writes, reset, storageState, criterion, strength, length } = flags;
  const given = Object.entries({
    budget,
    seed,
    workers,
    headed,
    connect,
    writes,
    reset,
    storageState,
    criterion,
    strength,
    length,
  });
  return {
    approvals: DEFAULT_APPROVALS,
    ...(await loadConfig(flags.config)),
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    ...pick(flags, ['out', 'shard', 'minCoverage', 'minChangeCoverage', 'aim', 'cache', 'stopEarly']),
    commandFlags: commandFlagsOf(flags),
  };
}

export function wholeNumber(least = -Infinity, most = Infinity): (text: string) => number {
  return (text: string): number => {
    const value = /^-?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
    const range = `${least > -Infinity ? ` from ${least}` : ''}${most < Infinity ? ` to ${most}` : ''}`;
    throw new InvalidArgumentError(`Give a whole number${range}.`);
  };
}

function share(text: string): number {
  const [, digits, sign] = /^(\d+(?:[.,]\d+)?|\.\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const value = Number(digits?.replace(',', '.'));
  if (text.trim() === '1') throw new InvalidArgumentError('That may mean 1% or 100%. Give one of those.');
  if (value <= 100) return sign || value > 1 ? value / 100 : value;
  throw new InvalidArgumentError('Give a percentage from 0 to 100, such as 90%.');
}

function shard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Give a part from 1 and the number of parts up to ${MOST_SHARDS}, such as 2/4.`);
}

function duration(text: string): string {
  if (parseDuration(text) !== undefined) return text;
  throw new InvalidArgumentError('Give a number and a unit, such as 90s, 5m or 1h.');
}

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
