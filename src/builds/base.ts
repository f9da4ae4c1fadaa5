import { GuiripError } from '../model/errors.ts';
import { git, tryGit } from './git.ts';

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];
const USUAL_BRANCHES = ['origin/HEAD', ...USUAL_NAMES.flatMap((name) => [`origin/${name}`, name])];

const FETCH_ALL =
  'Run "git fetch --unshallow origin" and fetch the base branch, or check out with "fetch-depth: 0" on GitHub and "GIT_DEPTH: 0" on GitLab.';

export interface Base {
  /** The branch, or whatever else the user has named. */
  ref: string;
  /** Its merge base with `HEAD`. */
  commit: string;
}

export async function repositoryAround(folder: string): Promise<string> {
  const root = await tryGit(folder, 'rev-parse', '--show-toplevel');
  if (root === undefined)
    throw new GuiripError(
      'bad-target',
      `${folder} is in no git repository. Run this in the app's, or give two builds: guirip check <golden> <candidate>.`,
    );
  if (await commitOf(root, 'HEAD')) return root;
  throw new GuiripError('bad-target', 'The repository has no commit to compare with. Commit the working app first.');
}

/** With no `given` ref, it is the branch that CI merges into, else the default branch, else the only one. */
export async function findBase(
  root: string,
  given: string | undefined,
  hasChanges: boolean,
  environment: NodeJS.ProcessEnv,
): Promise<Base> {
  const named = given ?? (environment.CI_MERGE_REQUEST_DIFF_BASE_SHA || environment.GITHUB_BASE_REF || undefined);
  const spellings =
    named === undefined ? USUAL_BRANCHES : given ? [given, `origin/${given}`] : [`origin/${named}`, named];
  const commits = await Promise.all(spellings.map((ref) => commitOf(root, ref)));
  const index = commits.findIndex(Boolean);
  const isShallow = (await git(root, 'rev-parse', '--is-shallow-repository')) === 'true';
  const refuse = (problem: string, advice: string): Error =>
    new GuiripError(
      'bad-target',
      isShallow ? `${problem}, since the clone is shallow. ${FETCH_ALL}` : `${problem}. ${advice}`,
    );
  if (index < 0 && (named !== undefined || isShallow))
    throw refuse(`The base ${named ?? 'branch'} is not in this repository`, 'Fetch it, or give another with --base.');
  // Compared with its own last commit, a branch would pass whatever it has committed.
  if (index < 0 && (await hasOtherBranches(root)))
    throw refuse('Nothing says which branch is the base', 'Give it with --base, or HEAD for the last commit.');
  const ref = spellings[index] ?? 'HEAD';
  const commit = await tryGit(root, 'merge-base', 'HEAD', commits[index] ?? 'HEAD');
  if (commit === undefined) throw refuse(`HEAD and ${ref} have no commit in common`, 'Give another with --base.');
  // A clone of one branch may take that for the default one, and would then pass on being compared with itself.
  if (isShallow && named === undefined && !hasChanges && commit === (await commitOf(root, 'HEAD')))
    throw refuse('No commit to compare with is in this repository', '');
  return { ref: ref === 'origin/HEAD' ? await git(root, 'rev-parse', '--abbrev-ref', ref) : ref, commit };
}

async function hasOtherBranches(root: string): Promise<boolean> {
  const format = '--format=%(refname)';
  const refs = await git(root, 'for-each-ref', format, '--no-contains=HEAD', 'refs/heads', 'refs/remotes');
  const own = await git(root, 'branch', '--show-current');
  return refs.split('\n').some((ref) => ref !== '' && !ref.endsWith(`/${own}`));
}

function commitOf(root: string, ref: string): Promise<string | undefined> {
  return tryGit(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
}
