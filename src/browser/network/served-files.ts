import type { Response } from 'playwright';
import { shortHash } from '../../model/hash.ts';
import { isPartOfBuild, isWrite } from '../../safety/requests.ts';
import type { Workers } from '../pool/workers.ts';
import type { Build, Instance } from '../targets/build.ts';
import { isNear } from './policy.ts';
/** Nonces, tokens and times differ from one load of a build to the next. */
export const PASSING_WORDS = /[\w+/=-]{16,}|\d{9,}|\d+:\d\d/g;
const TYPES = ['document', 'script', 'stylesheet', 'fetch', 'xhr'];
const UNREAD = '';

export type Digests = Record<string, string>;

/** Digests of what a build has served, by address, which tell later whether it is still the same. */
export class ServedFiles {
  private readonly digests = new Map<string, string>();

  constructor(
    private readonly build: Build,
    private readonly workers: Workers,
  ) {
    for (const instance of build.instances) instance.noteServed = (response): void => this.note(response, instance);
  }

  get all(): Digests {
    return Object.fromEntries(this.digests);
  }

  private note(response: Response, instance: Instance): void {
    const { config, secrets } = this.workers.shared;
    const request = response.request();
    const url = new URL(request.url());
    const isCall = ['fetch', 'xhr'].includes(request.resourceType());
    const isRecorded = isCall && config.backend === 'recorded' && !isPartOfBuild(url);
    const isRead = response.status() === 200 && !isWrite({ method: request.method(), url, type: 'Document' });
    const address = secrets.hide(url.origin === instance.origin ? url.pathname + url.search : url.href);
    if (!isRead || isRecorded || !TYPES.includes(request.resourceType()) || this.digests.get(address)) return;
    if (!isNear(url, instance, config)) return;
    this.digests.set(address, UNREAD);
    // A body that the browser has dropped stays unread, which a resumed run takes for a change.
    void Promise.allSettled([response.text()]).then(
      ([body]) =>
        body.status === 'fulfilled' && this.digests.set(address, digestOfReply(address, body.value, instance)),
    );
  }

  /** Whether the build still gives what an earlier run got from it. If so, that counts as served in this run. */
  async adopt(earlier: Digests): Promise<boolean> {
    const entries = Object.entries(earlier);
    const isSame = await this.workers.run(this.build, { bare: true }, async (session) => {
      for (const [address, digest] of entries) {
        const text = digest === UNREAD ? undefined : await session.fetchText(address);
        if (text === undefined || digestOfReply(address, text, session.instance) !== digest) return false;
      }
      return true;
    });
    if (isSame) for (const [address, digest] of entries) this.digests.set(address, digest);
    return isSame;
  }
}

function isCode(address: string): boolean {
  return /\.(m?js|css)(\?|$)/.test(address);
}

export function codeAmong(digests: Digests): Digests {
  return Object.fromEntries(
    Object.entries(digests).filter(([address, digest]) => isCode(address) && digest !== UNREAD),
  );
}

function digestOfReply(address: string, text: string, { origin }: Instance): string {
  return shortHash(isCode(address) ? text : text.replaceAll(origin, '').replace(PASSING_WORDS, ''));
}
