import type { Digests } from '../../browser/network/served-files.ts';
import { PASSING_WORDS, ServedFiles } from '../../browser/network/served-files.ts';
import type { Workers } from '../../browser/pool/workers.ts';
import type { RunOptions } from '../../browser/runner.ts';
import type { Build } from '../../browser/targets/build.ts';
import { getOrCreate } from '../../model/collections.ts';
import type { Trace } from '../../model/suite.ts';
import { digestOf } from './checkpoints.ts';

/** Digests of a build's code. Resuming compares `here`; shards compare `anywhere`, which leaves out the address. */
type Version = Record<'here' | 'anywhere', string>;

/** Tells whether a build is the one that an earlier run or another shard had. */
export class BuildVersions {
  /** With a recorded backend, those that the start page needs. */
  startReplies: Trace['replies'];
  private readonly served = new Map<Build, ServedFiles>();

  constructor(private readonly workers: Workers) {}

  /**
   * Tells one version of a build from another by the code that its start page loads. It is loaded only where the build's
   * files are tracked. With a recorded backend, the first build that is asked gives the replies for the others.
   */
  async of(build: Build, options: RunOptions): Promise<Version> {
    if (!this.served.has(build)) return { here: '', anywhere: '' };
    const [document, ...files] = await this.workers.run(
      build,
      { replies: this.startReplies, ...options },
      (session) => {
        this.startReplies = session.trace().replies;
        return session.sources();
      },
    );
    const { origin } = build.instances[0];
    const page = document?.content.replaceAll(origin, '').replace(PASSING_WORDS, '');
    const contentsOf = (some: typeof files): string[] => some.map(({ content }) => content).sort();
    // A server may write anything into its page, and a third party into its script.
    const own = contentsOf(files.filter(({ url }) => url.startsWith(`${origin}/`)));
    return {
      here: digestOf([build.target, page, contentsOf(files)]),
      anywhere: digestOf([build.isFolder && page, own.map((text) => text.replace(PASSING_WORDS, ''))]),
    };
  }

  /** Side by side, which starts two browsers at once, unless the golden build is to give the replies. */
  async ofBoth(golden: Build, candidate: Build): Promise<[Version, Version]> {
    const own = this.of(golden, { learn: true });
    if (this.workers.config.backend === 'recorded') await own;
    return Promise.all([own, this.of(candidate, {})]);
  }

  /** Keeps track of what the build serves from now on. */
  filesOf(build: Build): ServedFiles {
    return getOrCreate(this.served, build, () => new ServedFiles(build, this.workers));
  }

  servedBy(build: Build): Digests {
    return this.served.get(build)?.all ?? {};
  }

  /** The start page does not tell of what is loaded later, so each file that an earlier run got is asked for again. */
  async stillServes(build: Build, earlier: Digests | undefined): Promise<boolean> {
    return earlier === undefined || ((await this.served.get(build)?.adopt(earlier)) ?? false);
  }
}
