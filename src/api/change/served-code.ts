import { sortBy } from 'es-toolkit/array';
import type { ServedFile, ServedFiles } from '../../browser/network/served-files.ts';
import type { Workers } from '../../browser/pool/workers.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { CodeFile } from '../../change/build-code.ts';
import type { Side, WantedFile } from '../../change/comparer.ts';
import type { ComparerThread } from '../../change/thread.ts';
import type { Budget } from '../../model/budget.ts';
import { fetchSafely } from './safe-requests.ts';

/** So many modules and maps are asked for ahead of the page, and so many replies are kept to be compared. */
const MOST = { fetched: 300, replies: 500 };

/** Fetching takes at most this share of the budget at a time. The rest is compared once a test loads it. */
const FETCHING_SHARE = 0.1;

/** One build's code, as its tests load it and as that code names more. */
export class ServedCode {
  /** By address, as it was served. */
  readonly scripts = new Map<string, string>();
  /** The first pages and data that tests have got. */
  readonly replies = new Map<string, ServedFile>();
  /** Whether a test has loaded a page, script or style since the last `collect`. */
  hasNewCode = false;
  private readonly known = new Set<string>();
  private readonly arriving: Promise<ServedFile>[] = [];
  private readonly collected: ServedFile[] = [];
  private readonly unread: WantedFile[] = [];
  private fetched = 0;

  constructor(
    readonly build: Build,
    readonly files: ServedFiles,
    readonly side: Side,
    private readonly workers: Workers,
  ) {
    files.onServed((file, kind) => {
      this.arriving.push(file);
      this.hasNewCode ||= kind !== 'data';
    });
  }

  /** Sets aside what has been served so far, in an order that no race between tests changes. */
  async collect(): Promise<void> {
    this.hasNewCode = false;
    const files = await Promise.all(this.arriving.splice(0));
    this.collected.push(
      ...sortBy(
        files.map((file) => ({ ...file, url: this.onFirstInstance(file.url) })),
        [({ url }): string => url],
      ),
    );
  }

  /** The code among what was set aside. */
  takeCollected(): CodeFile[] {
    return this.collected.splice(0).flatMap(({ url, kind, text }) => {
      if ((kind === 'document' || kind === 'data') && this.replies.size < MOST.replies)
        this.replies.set(url, { url, kind, text });
      if (kind === 'data' || this.known.has(url)) return [];
      // Without it, the other build's file would seem to be all new.
      if (text === undefined && kind !== 'document') this.unread.push({ url, kind });
      return text === undefined ? [] : { url, kind, text };
    });
  }

  async handTo(thread: ComparerThread, files: readonly CodeFile[]): Promise<void> {
    for (const { url, kind, text } of files) {
      this.known.add(url);
      if (kind === 'script') this.scripts.set(url, text);
    }
    if (files.length > 0) await thread.call('add', this.side, files);
  }

  /** Gives those of the files that are not known yet, with any that the browser had dropped. */
  async fetch(named: readonly WantedFile[], budget: Budget): Promise<CodeFile[]> {
    const fresh = new Map(
      [...this.unread.splice(0), ...named].filter(({ url }) => !this.known.has(url)).map((file) => [file.url, file]),
    );
    const wanted = [...fresh.values()].slice(0, Math.max(0, MOST.fetched - this.fetched));
    if (wanted.length === 0) return [];
    this.fetched += wanted.length;
    return this.workers.run(this.build, { bare: true, blank: true, keepsData: true }, async (session) => {
      const onOwn = (url: string): string => url.replace(this.build.instances[0].origin, session.instance.origin);
      const texts = await fetchSafely(
        wanted.map(({ url }) => onOwn(url)),
        session,
        this.workers.config,
        budget,
      );
      return wanted.flatMap((file) => {
        const text = texts.get(onOwn(file.url));
        return text === undefined ? [] : { ...file, text };
      });
    });
  }

  /** All instances serve the same files. */
  private onFirstInstance(url: string): string {
    const [first, ...others] = this.build.instances.map(({ origin }) => origin);
    return others.reduce((own, origin) => own.replace(`${origin}/`, `${first}/`), url);
  }
}

/**
 * Hands the thread what the builds' scripts name, one level of imports at a time. A level goes in for all builds or for
 * none: a file that only one is known to have would seem to be all new.
 */
export async function fetchNamed(
  builds: readonly ServedCode[],
  thread: ComparerThread,
  budget: Budget,
  isWanted: (file: WantedFile) => boolean = (): boolean => true,
): Promise<void> {
  const asked = new Set<string>();
  const namedBy = async ({ side }: ServedCode): Promise<WantedFile[]> =>
    ((await thread.call('wantedOf', side)) ?? []).filter(
      (file) => isWanted(file) && !asked.has(side + file.url) && asked.add(side + file.url),
    );
  let named = await Promise.all(builds.map(namedBy));
  // That has parsed the scripts, which is no part of the share.
  for (const share = budget.share(FETCHING_SHARE); ; named = await Promise.all(builds.map(namedBy))) {
    const levels = await Promise.all(builds.map((code, index) => code.fetch(named[index] ?? [], share)));
    if (share.spent || levels.every(({ length }) => length === 0)) return;
    for (const [index, code] of builds.entries()) await code.handTo(thread, levels[index] ?? []);
  }
}
