import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';
import { omitBy } from 'es-toolkit/object';
import { GuiripError } from '../model/errors.ts';

/** A hook is given these, and with them a command in any folder would act on the user's own index. */
const NAMES_A_REPOSITORY = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;

export function environmentOutsideGit(): NodeJS.ProcessEnv {
  return omitBy(process.env, (_, name) => NAMES_A_REPOSITORY.test(String(name)));
}

/** Gives what git printed, or nothing if it ended with an error. */
export async function tryGit(cwd: string, ...words: string[]): Promise<string | undefined> {
  const { output } = await runGit(cwd, words);
  return output;
}

export async function git(cwd: string, ...words: string[]): Promise<string> {
  const { output, complaint } = await runGit(cwd, words);
  if (output !== undefined) return output;
  throw new GuiripError('bad-target', `"git ${words[0]}" failed in ${cwd}:\n${complaint}\nMend that, and run again.`);
}

export function listOf(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

export async function submodulesOf(root: string, commit: string): Promise<{ path: string; commit: string }[]> {
  return listOf(await git(root, 'ls-tree', '-r', '-d', '-z', commit)).flatMap((entry) => {
    const [, pinned, path] = /^\d+ commit (\w+)\t(.*)/s.exec(entry) ?? [];
    return pinned && path ? { path, commit: pinned } : [];
  });
}

async function runGit(cwd: string, words: string[]): Promise<{ output?: string; complaint?: string }> {
  // Without the first flag, even `git status` writes the index. The settings keep git from starting programs that stay.
  const settings = [`core.hooksPath=${devNull}`, 'core.fsmonitor=', 'maintenance.auto=false'];
  const all = ['--no-optional-locks', ...settings.flatMap((setting) => ['-c', setting]), ...words];
  try {
    const options = { cwd, env: environmentOutsideGit(), maxBuffer: Number.POSITIVE_INFINITY };
    return { output: (await promisify(execFile)('git', all, options)).stdout.replace(/\n$/, '') };
  } catch (error) {
    const { code, stderr = '' } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === 'ENOENT')
      throw new GuiripError('bad-target', 'git was not found. Install it, or give the two builds as arguments.');
    if (typeof code !== 'number') throw error;
    return { complaint: stderr.trim() };
  }
}
