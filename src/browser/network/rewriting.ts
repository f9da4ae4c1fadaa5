import type { Answer } from '../driver.ts';

/** A page or a script, as its server gave it. */
export interface Code extends Answer {
  url: string;
  kind: 'document' | 'script';
  /** Fetches a file that the code names on the instance's own origin, such as a source map. Gives nothing for any other, or on failure. */
  fetchText(url: string): Promise<string | undefined>;
}

/** Changes the code of one test on its way to the browser, and hears what that code reports. */
export interface Rewriter {
  /** The global function through which the code reports. */
  channel: string;
  hear(report: string): void;
  /** What to serve for a script that has come before, with no new request. */
  recall(url: string): Answer | 'as served' | undefined;
  /** Gives nothing where the code is to stay as it is. */
  rewrite(code: Code): Promise<Answer | undefined>;
}
