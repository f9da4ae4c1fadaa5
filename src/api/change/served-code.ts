import { sortBy } from 'es-toolkit/array';
import type { ServedFile, ServedFiles } from '../../browser/network/served-files.ts';
import type { Workers } from '../../browser/pool/workers.ts';
import type { Build } from '../../browser/targets/build.ts';
import type { CodeFile } from '../../change/build-code.ts';
import type { Side, WantedFile } from '../../change/comparer.ts';
import type { ComparerThread } from '../../change/thread.ts';

import { fetchSafely } from './safe-requests.ts';

/** So many modules and maps are asked for ahead of the page. The rest is compared once a test loads it. */
const MOST_FETCHED = 300;

/** One build's code, as its tests load it and as that code names more. */
export class ServedCode {
  /** By address, as it was served. */
  readonly scripts = new Map<string, string>();
  /** The pages and data that tests have got. */
  readonly replies = new Map<string, ServedFile>();
  /** Whether a test has loaded a page, script or style that has not been taken yet. */
  hasNewCode = false;
  private readonly known = new Set<string>();
  private readonly arriving: Promise<ServedFile>[] = [];
  private fetched = 0;

  constructor(
    readonly build: Build,
    readonly files: ServedFiles,
    private readonly workers: Workers,
  ) {
    files.onServed((file, kind) => {
      this.arriving.push(file);
      this.hasNewCode ||= kind !== 'data';
    });
  }

  /** Loads the start page, unless a test has. */
  async loadStart(): Promise<void> {
    if (this.arriving.length === 0)
      await this.workers.run(this.build, { bare: true, impatient: true }, async () => undefined);
  }

  /** What has been served since the last call, in an order that no race between tests changes. */
  async takeNew(): Promise<ServedFile[]> {
    this.hasNewCode = false;
    const [first, ...others] = this.build.instances.map(({ origin }) => origin);
    const onFirst = (url: string): string =>
      others.reduce((own, origin) => own.replace(`${origin}/`, `${first}/`), url);
    const files = (await Promise.all(this.arriving.splice(0))).map((file) => ({ ...file, url: onFirst(file.url) }));
    return sortBy(files, [({ url }): string => url]);
  }

  /** Hands the files to the thread. */
  async add(files: readonly ServedFile[], side: Side, thread: ComparerThread): Promise<void> {
    for (const file of files) if (file.kind === 'document' || file.kind === 'data') this.replies.set(file.url, file);
    const code = files.flatMap(({ kind, ...file }) =>
      kind === 'data' || this.known.has(file.url) ? [] : { ...file, kind },
    );
    await this.hand(
      code.flatMap(({ text, ...file }) => (text === undefined ? [] : { ...file, text })),
      side,
      thread,
    );
    // Without it, the other build's file would seem to be all new.
    const unread = code.filter(({ kind, url }) => kind !== 'document' && !this.known.has(url));
    if (unread.length > 0) await this.fetch(() => Promise.resolve(unread), side, thread);
  }

  /** Fetches the chunks and source maps of the scripts that the other build lacks. */
  addNamed(side: Side, thread: ComparerThread): Promise<void> {
    return this.fetch(() => thread.call('wantedOf', side), side, thread);
  }

  private async fetch(list: () => Promise<WantedFile[]>, side: Side, thread: ComparerThread): Promise<void> {
    const asked = new Set<string>();
    const next = async (): Promise<WantedFile[]> => {
      const wanted = (await list()).filter(({ url }) => !this.known.has(url) && !asked.has(url) && asked.add(url));
      return wanted.slice(0, Math.max(0, MOST_FETCHED - this.fetched));
    };
    let wanted = await next();
    if (wanted.length === 0) return;
    await this.workers.run(this.build, { bare: true, impatient: true, keepsData: true }, async (session) => {
      for (; wanted.length > 0; wanted = await next()) {
        this.fetched += wanted.length;
        // Whichever instance the session has serves the same files.
        const onOwn = (url: string): string => url.replace(this.build.instances[0].origin, session.instance.origin);
        const texts = await fetchSafely(
          wanted.map(({ url }) => onOwn(url)),
          session,
          this.workers.config,
        );
        const files = wanted.flatMap((file): CodeFile | [] => {
          const text = texts.get(onOwn(file.url));
          if (text === undefined) this.known.add(file.url);
          return text === undefined ? [] : { ...file, text };
        });
        await this.hand(files, side, thread);
      }
    });
  }

  private async hand(files: readonly CodeFile[], side: Side, thread: ComparerThread): Promise<void> {
    for (const { url, kind, text } of files) {
      this.known.add(url);
      if (kind === 'script') this.scripts.set(url, text);
    }
    if (files.length > 0) await thread.call('add', side, files);
  }
}
