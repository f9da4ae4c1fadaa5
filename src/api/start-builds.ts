import { existsSync } from 'node:fs';
import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { type Base, findBase, repositoryAround } from '../builds/base.ts';
import { Checkout } from '../builds/checkout.ts';
import { Project } from '../builds/detect.ts';
import { isInside } from '../builds/files.ts';
import { git, tryGit } from '../builds/git.ts';
import { LocalBuild } from '../builds/local-build.ts';
import { BuildSecrets } from '../builds/secrets.ts';
import { WorkingTree } from '../builds/working-tree.ts';
import type { Options } from '../config/options.ts';
import type { WebServer } from '../config/web-server.ts';
import type { StartedBuilds } from '../model/builds.ts';
import { GuiripError } from '../model/errors.ts';
import { shortHash } from '../model/hash.ts';
import { lockFolder } from '../store/lock.ts';
import { pathsIn } from '../store/paths.ts';
import { configOf } from './run/settings.ts';

const SHORT_COMMIT = 7;

export interface StartOptions extends Options {
  /** The working tree is compared with its merge base with this ref (default: the branch that it is to be merged into). */
  base?: string;
}

/** Builds and starts the working tree and its base, each in a copy of its own. Disposing of the result stops both. */
export async function startBuilds(options: StartOptions = {}): Promise<StartedBuilds & AsyncDisposable> {
  const here = await realpath('.');
  const root = await repositoryAround(here);
  const servers = await serversOf(options, here, root);
  const cache = join(
    process.env.GUIRIP_CACHE || envPaths('guirip', { suffix: '' }).cache,
    `${basename(root)}-${shortHash(here)}`,
  );
  const tree = new WorkingTree(root, [resolve(cache), ...(options.out ? [resolve(here, options.out)] : [])]);
  const [head, changed, envFiles] = await Promise.all([
    git(root, 'rev-parse', 'HEAD'),
    tree.changedFiles(),
    tree.envFiles(),
  ]);
  const base = await findBase(root, options.base, changed.length > 0, process.env);
  const note = (message: string): void => options.onEvent?.({ type: 'note', message });
  note(
    `Comparing the working tree with ${baseInWords(base)}${head === base.commit && changed.length === 0 ? ', from which it does not differ' : ''}.`,
  );
  if (options.out) await keepOutOfGit(options.out);

  await mkdir(cache, { recursive: true, mode: 0o700 });
  const lock = lockFolder(resolve(cache), 'this GUIRIP_CACHE');
  const giveUp = new AbortController();
  const secrets = new BuildSecrets(envFiles, servers);
  const shared = { envFiles, servers, note, signal: giveUp.signal, hideSecrets: secrets.hide };
  const builds = [
    new LocalBuild(new Checkout(resolve(cache, 'base'), tree), {
      ...shared,
      name: 'the base',
      commit: base.commit,
      changed: [],
    }),
    new LocalBuild(new Checkout(resolve(cache, 'head'), tree), {
      ...shared,
      name: 'the working tree',
      commit: head,
      changed,
    }),
  ];
  const stop = async (): Promise<void> => {
    using _ = lock;
    await Promise.all(builds.map((build) => build[Symbol.asyncDispose]()));
  };
  const abort = (): void => giveUp.abort(options.signal?.reason);
  if (options.signal?.aborted) abort();
  options.signal?.addEventListener('abort', abort);
  // The first failure ends the other build too, and is the one that is told.
  const [golden, candidate] = await Promise.all(
    builds.map((build) => build.start().catch((error) => giveUp.abort(error))),
  );
  options.signal?.removeEventListener('abort', abort);
  const copyOf = (target: string, folder: string): string => {
    const own = builds[[golden, candidate].findIndex((url) => url && new URL(url).href === new URL(target).href)];
    return own && isInside(folder, root) ? own.checkout.mirrorOf(folder) : folder;
  };
  if (golden && candidate && !giveUp.signal.aborted)
    return {
      golden,
      candidate,
      base: { name: baseInWords(base), given: options.base },
      secrets: secrets.values,
      hideSecrets: secrets.hide,
      copyOf,
      [Symbol.asyncDispose]: stop,
    };
  await stop();
  throw giveUp.signal.reason;
}

function baseInWords({ ref, commit }: Base): string {
  return commit.startsWith(ref) ? commit.slice(0, SHORT_COMMIT) : `${ref} at ${commit.slice(0, SHORT_COMMIT)}`;
}

async function serversOf(options: Options, here: string, root: string): Promise<WebServer[]> {
  const servers = configOf(options).webServer ?? [(await Project.in(here))?.webServer() ?? []].flat();
  if (servers.length === 0)
    throw new GuiripError(
      'bad-config',
      'Nothing says how to start the app. Run "guirip init" and fill in "webServer", or give two builds: guirip check <golden> <candidate>.',
    );
  return servers.map((server) => {
    const cwd = resolve(here, server.cwd ?? '');
    if (isInside(cwd, root)) return { ...server, cwd };
    throw new GuiripError('bad-config', `webServer.cwd, ${cwd}, is outside the repository. Give a folder inside it.`);
  });
}

/** Unless the user has a rule for the folder, or keeps files of it in git, it would show as a change. */
async function keepOutOfGit(out: string): Promise<void> {
  const isIgnored = (await tryGit('.', 'check-ignore', pathsIn(out).result)) !== undefined;
  if (isIgnored || existsSync(out)) return;
  await mkdir(out, { recursive: true });
  await writeFile(join(out, '.gitignore'), '# Delete this file to keep a recording in git.\n*\n');
}
