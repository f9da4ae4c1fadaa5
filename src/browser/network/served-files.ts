import type { Response } from '@playwright/test';
import { shortHash } from '../../model/hash.ts';
import { isPartOfBuild, isWrite } from '../../safety/requests.ts';
import type { Workers } from '../pool/workers.ts';
import type { Build, Instance } from '../targets/build.ts';
import { isNear } from './policy.ts';
/** Nonces, tokens and times differ from one load of a build to the next. */
export const PASSING_WORDS = /[\w+/=-]{16,}|\d{9,}|\d+:\d\d/g;
const KINDS: Record<string, ServedFile['kind'] | undefined> = {
  document: 'document',
  script: 'script',
  stylesheet: 'style',
  fetch: 'data',
  xhr: 'data',
};
const UNREAD = '';

export type Digests = Record<string, string>;

export interface ServedFile {
  url: string;
  kind: 'document' | 'script' | 'style' | 'data';
  /** Absent where the browser had dropped it. */
  text?: string;
}

type FileListener = (file: Promise<ServedFile>, kind: ServedFile['kind']) => void;

/** What a build has served to tests that only read. Its digests tell later whether the build is still the same. */
export class ServedFiles {
  private readonly digests = new Map<string, string>();
  private readonly told = new Set<string>();
  private readonly listeners: FileListener[] = [];

  constructor(
    private readonly build: Build,
    private readonly workers: Workers,
  ) {
    for (const instance of build.instances) instance.noteServed = (response): void => this.note(response, instance);
  }

  get all(): Digests {
    return Object.fromEntries(this.digests);
  }

  /** The listener is told of each address once it is served, and again only if its text could not be read. */
  onServed(listener: FileListener): void {
    this.listeners.push(listener);
  }

  /** For a file that the browser does not get as it is served. */
  noteOriginal({ url, kind, text }: Required<ServedFile>): void {
    const instance = this.build.instances.find(({ origin }) => url.startsWith(origin)) ?? this.build.instances[0];
    this.enter(new URL(url), kind, instance, async () => text);
  }

  private note(response: Response, instance: Instance): void {
    const request = response.request();
    const [url, kind] = [new URL(request.url()), KINDS[request.resourceType()]];
    const isRecorded = kind === 'data' && this.workers.config.backend === 'recorded' && !isPartOfBuild(url);
    const isRead = response.status() === 200 && request.method() === 'GET';
    if (kind && isRead && !isRecorded) this.enter(url, kind, instance, () => response.text());
  }

  private enter(url: URL, kind: ServedFile['kind'], instance: Instance, read: () => Promise<string>): void {
    const { config, secrets } = this.workers.shared;
    const address = secrets.hide(url.origin === instance.origin ? url.pathname + url.search : url.href);
    if (
      (this.digests.get(address) && this.told.has(address)) ||
      isWrite({ method: 'GET', url, type: 'Document' }) ||
      !isNear(url, instance, config)
    )
      return;
    this.told.add(address);
    if (!this.digests.has(address)) this.digests.set(address, UNREAD);
    // A body that the browser has dropped stays unread, which a resumed run takes for a change.
    const file = Promise.allSettled([read()]).then(([body]): ServedFile => {
      if (body.status === 'rejected') return { url: url.href, kind };
      if (this.digests.get(address) === UNREAD) this.digests.set(address, digestOfReply(address, body.value, instance));
      return { url: url.href, kind, text: body.value };
    });
    for (const listener of this.listeners) listener(file, kind);
  }

  /** Whether the build still gives what an earlier run got from it. If so, that counts as served in this run. */
  async adopt(earlier: Digests): Promise<boolean> {
    const entries = Object.entries(earlier);
    const code: Required<ServedFile>[] = [];
    const isSame = await this.workers.run(this.build, { bare: true }, async (session) => {
      for (const [address, digest] of entries) {
        const text = digest === UNREAD ? undefined : await session.fetchText(address);
        if (text === undefined || digestOfReply(address, text, session.instance) !== digest) return false;
        const url = new URL(address, session.instance.origin);
        if (isCode(address))
          code.push({ url: url.href, kind: url.pathname.endsWith('.css') ? 'style' : 'script', text });
      }
      return true;
    });
    if (isSame) for (const [address, digest] of entries) this.digests.set(address, digest);
    // The tests that loaded these may not run again.
    if (isSame) for (const file of code) this.noteOriginal(file);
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
