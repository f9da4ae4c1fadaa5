import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pick } from 'es-toolkit/object';
import { isInside } from './files.ts';
import { git, listOf, submodulesOf, tryGit } from './git.ts';

const ENV_FILE = /^\.env(\..+)?$/;
const INSTALLED = /(^|\/)node_modules(\/|$)/;

/** Many files name these, and they differ from one shell to the next. */
const OF_THE_SHELL = /^(_|PATH|(OLD)?PWD|SHLVL|TERM|TMPDIR|INIT_CWD|npm_.*)$/i;
/** Bundlers read these unasked, or hand them to the app by their prefix. */
const OF_BUNDLERS = /^(NODE_ENV$|(VITE|REACT_APP|VUE_APP|GATSBY|NUXT)_|(\w+_)?PUBLIC_)/;

/** The user's repository. It is only ever read. */
export class WorkingTree {
  /** `leftOut` are folders of guirip's own. */
  constructor(
    readonly root: string,
    private readonly leftOut: readonly string[],
  ) {}

  /** The files that differ from `HEAD`, or that git neither tracks nor ignores, in submodules too. */
  async changedFiles(): Promise<string[]> {
    const flags = ['--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=none'];
    const paths = listOf(await git(this.root, 'status', ...flags)).map((entry) => entry.slice('XY '.length));
    return paths.filter((path) => this.isUsers(path));
  }

  /** Those that git does not track, with their contents. An ignored folder is not looked into. */
  async envFiles(): Promise<Record<string, string>> {
    const others = ['ls-files', '-z', '--others', '--exclude-standard'];
    const lists = await Promise.all([git(this.root, ...others), git(this.root, ...others, '--ignored', '--directory')]);
    const files: Record<string, string> = {};
    for (const path of lists.flatMap(listOf).sort()) {
      const own = join(this.root, path);
      if (ENV_FILE.test(basename(path)) && this.isUsers(path) && statSync(own, { throwIfNoEntry: false })?.isFile())
        files[path] = await readFile(own, 'utf8');
    }
    for (const { path } of await submodulesOf(this.root, 'HEAD'))
      for (const [inner, text] of Object.entries((await this.submodule(path)?.envFiles()) ?? {}))
        files[join(path, inner)] = text;
    return files;
  }

  /** The variables that a build of the commit may read. CI sets many more, anew for each run. */
  async variablesReadBy(commit: string, commands: string): Promise<NodeJS.ProcessEnv> {
    const names = Object.keys(process.env).filter((name) => /^\w+$/.test(name) && !OF_THE_SHELL.test(name));
    const search = [
      'grep',
      '-ohIwF',
      '--no-line-number',
      '--no-column',
      '--no-color',
      ...names.map((name) => `-e${name}`),
    ];
    const found = await tryGit(this.root, ...search, commit, '--', ':!.github', ':!.gitlab-ci.yml', ':!*.md');
    const named = new Set(`${found ?? ''} ${commands}`.split(/\W+/));
    return pick(process.env, names.filter((name) => named.has(name) || OF_BUNDLERS.test(name)).sort());
  }

  /** Gives nothing where it is not checked out. */
  submodule(path: string): WorkingTree | undefined {
    const root = join(this.root, path);
    return existsSync(join(root, '.git')) ? new WorkingTree(root, this.leftOut) : undefined;
  }

  private isUsers(path: string): boolean {
    return !INSTALLED.test(path) && !this.leftOut.some((folder) => isInside(join(this.root, path), folder));
  }
}
