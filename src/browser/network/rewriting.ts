import type { SelectorProbe } from '../../model/change.ts';
import type { Answer } from '../driver.ts';

/** Headers that describe the original bytes. */
const UNTRUE_HEADERS = /^(content-(length|encoding|digest)|transfer-encoding|etag|last-modified)$/;

/** A page or a script, as its server gave it. */
export interface Code extends Answer {
  url: string;
  kind: 'document' | 'script';
  isForWorker: boolean;
  /** Whether its request may be sent again. */
  isRead: boolean;
  /** Fetches a file that the code names on the instance's own origin, such as a source map. Gives nothing for any other, or on failure. */
  fetchText(url: string): Promise<string | undefined>;
}

/** What a page needs to run rewritten code. Tests with the same one of these share a tab, and so its cached scripts. */
export interface RewriteSetup {
  /** The global function through which the code reports to `hear`. */
  channel?: string;
  /** Where it has probes that mark their numbers: those of style rules. */
  probes?: SelectorProbe[];
}

/** Changes the code of one test on its way to the browser. */
export interface Rewriter {
  setup: RewriteSetup;
  hear?(report: string): void;
  /** What to serve for a script that has come before, with no new request. */
  recall(url: string): Answer | 'as served' | undefined;
  /** Gives nothing where the code is to stay as it is. */
  rewrite(code: Code): Promise<Answer | undefined>;
}

/** The server's answer with another text. `headers` go over its own, and an empty one is taken out. */
export function rewritten(code: Code, text: string, headers: Record<string, string>): Answer {
  const entries = Object.entries({ ...code.headers, ...headers }).filter(
    ([name, value]) => value && !UNTRUE_HEADERS.test(name),
  );
  return { status: code.status, headers: Object.fromEntries(entries), body: Buffer.from(text) };
}
