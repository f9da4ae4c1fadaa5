import { existsSync } from 'node:fs';
import { cp, lstat, mkdir, readFile, rm, symlink } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, parse, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { git } from './git.ts';

const ENV_FILE = /^\.env(\..+)?$/;
const INSTALLED = /(^|\/)node_modules(\/|$)/;
const BY_PATH = /"(?:file|link|portal):(\.\.[^"]*)"/g;

/** The user's repository. It is only ever read. */
export class WorkingTree {
  /** `leftOut` are folders of guirip's own. */
  constructor(
    readonly root: string,
    private readonly leftOut: readonly string[],
  ) {}

  /** The files that differ from `HEAD`, or that git neither tracks nor ignores. */
  async changedFiles(): Promise<string[]> {
    const entries = await git(this.root, 'status', '--porcelain', '-z', '--untracked-files=all', '--no-renames');
    const isOwn = (path: string): boolean => this.leftOut.some((folder) => isInside(join(this.root, path), folder));
    return listOf(entries)
      .map((entry) => entry.slice('XY '.length))
      .filter((path) => !INSTALLED.test(path) && !isOwn(path));
  }

  /** Those that git does not track. An ignored folder is not looked into. */
  async envFiles(): Promise<string[]> {
    const others = ['ls-files', '-z', '--others', '--exclude-standard'];
    const lists = await Promise.all([git(this.root, ...others), git(this.root, ...others, '--ignored', '--directory')]);
    return lists
      .flatMap(listOf)
      .filter((path) => ENV_FILE.test(basename(path)) && !path.endsWith('/') && !INSTALLED.test(path));
  }
}

/**
 * A copy of the repository at one commit. It is a repository of its own: a `git worktree` shares the user's settings,
 * which install scripts change.
 */
export class Checkout {
  /** It repeats the repository's whole path, which leaves room for what a dependency's `../` leads to. */
  readonly root: string;

  constructor(
    readonly folder: string,
    private readonly source: WorkingTree,
  ) {
    this.root = this.mirrorOf(source.root);
  }

  /** What git ignores stays, so that a second build can use what the first has left. */
  async switchTo(commit: string): Promise<void> {
    await mkdir(this.root, { recursive: true });
    await git(this.root, 'init', '--quiet');
    await git(this.root, 'fetch', '--quiet', '--no-tags', '--depth=1', pathToFileURL(this.source.root).href, commit);
    await git(this.root, 'checkout', '--quiet', '--force', '--detach', commit);
    await git(this.root, 'clean', '--quiet', '--force', '-d', '--exclude=node_modules');
    if (existsSync(join(this.root, '.gitmodules')))
      await git(this.root, 'submodule', 'update', '--init', '--recursive', '--force');
  }

  /** Makes these files what they are in the working tree, which may be gone. */
  async copyIn(paths: readonly string[]): Promise<void> {
    await this.remove(paths);
    const filter = (path: string): boolean => !['.git', 'node_modules'].includes(basename(path));
    for (const path of paths) {
      const from = join(this.source.root, path);
      const [found] = await Promise.allSettled([lstat(from)]);
      if (found.status === 'fulfilled')
        await cp(from, join(this.root, path), { recursive: true, verbatimSymlinks: true, filter });
    }
  }

  async remove(paths: readonly string[]): Promise<void> {
    for (const path of paths) await rm(join(this.root, path), { recursive: true, force: true });
  }

  /** The files that say what is installed, by their paths. */
  async manifests(): Promise<Record<string, string>> {
    const names = [
      'package.json',
      '*-lock.json',
      '*-lock.yaml',
      '*.lock',
      '*.lockb',
      '.npmrc',
      '*.patch',
      'requirements*.txt',
    ];
    const patterns = names.map((name) => `:(glob)**/${name}`);
    const listed = await git(
      this.root,
      'ls-files',
      '-z',
      '--cached',
      '--others',
      '--exclude-standard',
      '--exclude=node_modules',
      ...patterns,
    );
    const paths = listOf(listed).filter((path) => existsSync(join(this.root, path)));
    return Object.fromEntries(
      await Promise.all(paths.sort().map(async (path) => [path, await readFile(join(this.root, path), 'utf8')])),
    );
  }

  /** Links to the packages that are installed from beside the repository. */
  async linkOuterPackages(manifests: Record<string, string>): Promise<void> {
    for (const [path, text] of Object.entries(manifests).filter(([path]) => basename(path) === 'package.json'))
      for (const [, named = ''] of text.matchAll(BY_PATH)) {
        const target = resolve(this.source.root, dirname(path), named);
        const link = this.mirrorOf(target);
        if (isInside(target, this.source.root) || !existsSync(target) || existsSync(link)) continue;
        await mkdir(dirname(link), { recursive: true });
        await symlink(target, link);
      }
  }

  /** Where a path of the user's is in this copy. */
  mirrorOf(path: string): string {
    return join(this.folder, 'tree', path.slice(parse(path).root.length));
  }
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !/^\.\.($|[\\/])/.test(way) && !isAbsolute(way);
}

function listOf(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
