import { isUtf8 } from 'node:buffer';
import { uniqBy } from 'es-toolkit/array';
import type { Answer } from '../browser/driver.ts';
import { type Code, type Rewriter, rewritten } from '../browser/network/rewriting.ts';
import { decodeHits, type HitReport } from '../instrument/hits.ts';
import { placesIn } from '../instrument/places.ts';
import { HITS_CHANNEL, type Mode } from '../instrument/runtime/protocol.ts';
import { pathOf } from '../instrument/scripts/paths.ts';
import { relaxPolicy } from '../instrument/scripts/policy.ts';
import {
  type PreparedDocument,
  type PreparedScript,
  prepareDocument,
  prepareScript,
} from '../instrument/scripts/prepare.ts';
import { getOrCreate } from '../model/collections.ts';
import type { Hit, Mutant } from '../model/mutant.ts';

const SETUP = { channel: HITS_CHANNEL };

export type Instrumented = Extract<PreparedScript, { status: 'instrumented' }>;

/** How one test runs the code. Without a mutant it behaves as the original. */
export type Switch = 'measure' | { mutant: Mutant | undefined; loopLimit: number };

export interface HitListener {
  hear(report: HitReport): void;
  /** Is told of each instrumented script that is served in a file of its own. */
  noteServed?(script: string): void;
}

/** The app's scripts as the browser has asked for them, each instrumented once. */
export class Codebase {
  private readonly scripts = new Map<string, PreparedScript>();
  private readonly files = new Map<string, Promise<PreparedScript>>();
  private readonly known = new Map<string, { code: Code; script: PreparedScript }>();
  /** The last at each address, since a page with a nonce is another each time. */
  private readonly documents = new Map<string, { text: string; prepared: Promise<PreparedDocument> }>();

  constructor(
    private readonly origins: readonly string[],
    private readonly include: readonly string[],
  ) {}

  /** In an order that does not depend on the order of loading. */
  all(): PreparedScript[] {
    return [...this.scripts].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, script]) => script);
  }

  instrumented(): Instrumented[] {
    return this.all().filter((script) => script.status === 'instrumented');
  }

  /** A script that is on several pages has its mutants once. */
  mutants(): Mutant[] {
    return uniqBy(
      this.instrumented().flatMap((script) => script.mutants),
      ({ id }) => id,
    );
  }

  /** The statement that each call of the mutant's function runs first. */
  entryOf({ script, number }: Mutant): Hit | undefined {
    for (const one of this.scripts.values())
      if (one.status === 'instrumented' && one.id === script) return one.entries[number];
    return undefined;
  }

  rewriter(position: Switch, listener: HitListener): Rewriter {
    const modeOf = (script: string): Mode => {
      if (position === 'measure') return position;
      const { mutant, loopLimit } = position;
      return { mutant: mutant?.script === script ? mutant.number : undefined, loopLimit };
    };
    const recall = (url: string): ReturnType<Rewriter['recall']> => {
      const { code, script } = this.known.get(url) ?? {};
      if (!code || script?.status !== 'instrumented') return script && 'as served';
      listener.noteServed?.(script.id);
      return answerWith(code, script.codeFor(modeOf(script.id)));
    };
    return {
      setup: SETUP,
      recall,
      hear(text): void {
        const report = decodeHits(text);
        if (report) listener.hear(report);
      },
      rewrite: async (code): Promise<Answer | undefined> => {
        if (!isUtf8(code.body)) return this.passOver(code);
        if (code.kind === 'document') return this.rewriteDocument(code, modeOf);
        await this.takeInScript(code);
        const answer = recall(code.url);
        return answer === 'as served' ? undefined : answer;
      },
    };
  }

  private async takeInScript(code: Code): Promise<void> {
    const { url, headers } = code;
    const text = code.body.toString();
    const script = await getOrCreate(this.files, url, () =>
      prepareScript({ url, text, headers }, this.selectionFor(code)),
    );
    this.known.set(url, { code, script });
    this.enter(script);
  }

  private async rewriteDocument(code: Code, modeOf: (script: string) => Mode): Promise<Answer | undefined> {
    const text = code.body.toString();
    if (this.documents.get(code.url)?.text !== text) this.documents.delete(code.url);
    const document = await getOrCreate(this.documents, code.url, () => ({
      text,
      prepared: prepareDocument({ url: code.url, text }, this.selectionFor(code)),
    })).prepared;
    for (const script of document.scripts) this.enter(script);
    const html = document.htmlFor(modeOf);
    const { 'content-security-policy': policy = '', 'integrity-policy': integrity } = code.headers;
    return html === text && relaxPolicy(policy) === policy && !integrity ? undefined : answerWith(code, html);
  }

  /** Code in another encoding would not come through a rewrite unchanged. */
  private passOver(code: Code): undefined {
    const path = pathOf(code.url, this.selectionFor(code).origin);
    this.enter({ status: 'unparsable', path, message: 'It is not UTF-8', place: placesIn({ path, text: '' })(0, 0) });
  }

  private enter(script: PreparedScript): void {
    this.scripts.set(`${script.path} ${script.status === 'instrumented' ? script.id : script.status}`, script);
  }

  private selectionFor({ url, fetchText }: Code): Parameters<typeof prepareScript>[1] {
    const { origin } = new URL(url);
    return {
      origin: this.origins.includes(origin) ? origin : (this.origins[0] ?? ''),
      include: this.include,
      fetchText,
    };
  }
}

function answerWith(code: Code, text: string): Answer {
  return rewritten(code, text, {
    'content-security-policy': relaxPolicy(code.headers['content-security-policy'] ?? ''),
    'integrity-policy': '',
    // The next test may have another mutant on.
    'cache-control': 'no-store',
  });
}
