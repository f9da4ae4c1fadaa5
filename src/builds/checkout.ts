import { existsSync } from 'node:fs';
import { lstat, mkdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GuiripError } from '../model/errors.ts';
import { copyFiles, isInside, removeFiles } from './files.ts';
import { git, listOf, submodulesOf, tryGit } from './git.ts';
import type { WorkingTree } from './working-tree.ts';

const BY_PATH = /"(?:file|link|portal):(\.\.[^"]*)"/g;

/**
 * A copy of the repository at one commit. It is a repository of its own: a `git worktree` shares the user's settings,
 * which install scripts change.
 */
export class Checkout {
  /** It repeats the repository's whole path, which leaves room for what a dependency's `../` leads to. */
  readonly root: string;
  private readonly snapshot: string;

  constructor(
    readonly folder: string,
    readonly source: WorkingTree,
  ) {
    this.root = this.mirrorOf(source.root);
    this.snapshot = join(folder, 'snapshot');
  }

  /** Of an earlier build only `node_modules` stays: its output may have a file whose source is gone. */
  async switchTo(commit: string): Promise<void> {
    await mkdir(this.root, { recursive: true });
    await removeFiles(this.root);
    await git(this.root, 'init', '--quiet');
    await git(this.root, 'fetch', '--quiet', '--no-tags', '--depth=1', pathToFileURL(this.source.root).href, commit);
    await git(this.root, 'checkout', '--quiet', '--force', '--detach', '--no-recurse-submodules', commit);
    // They come from the user's own, which needs no network and has the commits that are not pushed.
    for (const { path, commit: pinned } of await submodulesOf(this.root, commit)) {
      const source = this.source.submodule(path);
      if (!source) continue;
      if ((await tryGit(source.root, 'cat-file', '-e', pinned)) === undefined)
        throw new GuiripError('bad-target', `The submodule ${source.root} lacks ${pinned}. Run "git fetch" in it.`);
      await new Checkout(this.folder, source).switchTo(pinned);
    }
  }

  /** Makes these files what they are in the working tree, which may be gone. */
  async copyIn(paths: readonly string[]): Promise<void> {
    const all = new Set(paths);
    // What was in a folder is not to be looked for behind the link that has replaced it.
    const isBelowAnother = (path: string): boolean =>
      dirname(path) !== '.' && (all.has(dirname(path)) || isBelowAnother(dirname(path)));
    for (const path of [...all].filter((one) => !isBelowAnother(one))) {
      const from = join(this.source.root, path);
      const [found] = await Promise.allSettled([lstat(from)]);
      await this.remove([path]);
      if (found.status === 'rejected') continue;
      const source = found.value.isDirectory() ? this.source.submodule(path) : undefined;
      const head = source && (await tryGit(from, 'rev-parse', '--verify', 'HEAD'));
      if (source && head) {
        const inner = new Checkout(this.folder, source);
        await inner.switchTo(head);
        await inner.copyIn(await source.changedFiles());
      } else await copyFiles(from, join(this.root, path));
    }
  }

  async write(files: Record<string, string>): Promise<void> {
    await this.remove(Object.keys(files));
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(this.root, path)), { recursive: true });
      await writeFile(join(this.root, path), text);
    }
  }

  async remove(paths: readonly string[]): Promise<void> {
    for (const path of paths) await rm(join(this.root, path), { recursive: true, force: true });
  }

  /** Keeps the files as they are now, for `restore`. */
  async save(leftOut: readonly string[]): Promise<void> {
    await rm(this.snapshot, { recursive: true, force: true });
    await copyFiles(
      this.root,
      this.snapshot,
      leftOut.map((path) => join(this.root, path)),
    );
  }

  /** Undoes what the app has written while it ran. */
  async restore(): Promise<void> {
    await removeFiles(this.root);
    await copyFiles(this.snapshot, this.root);
  }

  get canRestore(): boolean {
    return existsSync(this.snapshot) && existsSync(join(this.root, '.git'));
  }

  /** The packages that are installed from beside the repository. */
  async outerPackages(): Promise<string[]> {
    const flags = ['-z', '--cached', '--others', '--exclude-standard', '--exclude=node_modules'];
    const manifests = listOf(await git(this.root, 'ls-files', ...flags, ':(glob)**/package.json'));
    const targets: string[] = [];
    for (const path of manifests.filter((one) => existsSync(join(this.root, one))))
      for (const [, named = ''] of (await readFile(join(this.root, path), 'utf8')).matchAll(BY_PATH))
        targets.push(resolve(this.source.root, dirname(path), named));
    return targets.filter((target) => !isInside(target, this.source.root) && existsSync(target));
  }

  async linkOuterPackages(): Promise<void> {
    for (const target of await this.outerPackages()) {
      const link = this.mirrorOf(target);
      if (existsSync(link)) continue;
      await mkdir(dirname(link), { recursive: true });
      await symlink(target, link);
    }
  }

  /** Where a path of the user's is in this copy. */
  mirrorOf(path: string): string {
    return join(this.folder, 'tree', path.slice(parse(path).root.length));
  }
}
