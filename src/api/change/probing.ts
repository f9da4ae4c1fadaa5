import { isUtf8 } from 'node:buffer';
import type { Answer } from '../../browser/driver.ts';
import { type Code, type Rewriter, type RewriteSetup, rewritten } from '../../browser/network/rewriting.ts';
import { ProbedCode } from '../../change/probed-code.ts';
import { keyOfSource } from '../../change/stamps.ts';
import type { NumberedProbe } from '../../instrument/probe-points.ts';
import type { SelectorProbe } from '../../model/change.ts';

import type { ServedCode } from './served-code.ts';

/** A larger script is a build's own file, and is not read anew in each test. A smaller one may be made for each request. */
const LEAST_RECALLED = 50_000;

/** Serves one build's code with the probes of one change set. */
export class ProbingRewriter implements Rewriter {
  readonly setup: RewriteSetup;
  /** The keys of scripts that ran where no probe is heard. */
  readonly unheard: Set<string>;
  private readonly probed: ProbedCode;
  private readonly files = new Map<string, Answer | 'as served'>();
  /** Tells whether a tab of the `earlier` one still has the right scripts and selectors. */
  private readonly signature: string;

  constructor(
    private readonly code: ServedCode,
    probes: ReadonlyMap<string, readonly NumberedProbe[]>,
    selectors: SelectorProbe[],
    earlier?: ProbingRewriter,
  ) {
    const scripts = [...code.scripts.values()];
    this.probed = new ProbedCode(probes, scripts);
    this.signature = JSON.stringify([
      selectors,
      scripts.flatMap((text) => probes.get(keyOfSource(text))?.map(({ number }) => number) ?? []),
    ]);
    this.setup = earlier?.signature === this.signature ? earlier.setup : { probes: selectors };
    this.unheard = earlier?.unheard ?? new Set();
  }

  recall(url: string): Answer | 'as served' | undefined {
    return this.files.get(url);
  }

  async rewrite(code: Code): Promise<Answer | undefined> {
    const { url, kind, body, headers, isForWorker, isRead } = code;
    const [text, known] = [body.toString(), this.code.scripts.get(url)];
    // The browser has decoded the known text, which a byte order mark or another encoding makes another one.
    if (known !== undefined && (isForWorker || known !== text)) this.unheard.add(keyOfSource(known));
    if (isForWorker || !isUtf8(body)) return undefined;
    if (isRead) this.code.files.noteOriginal({ url, kind, text });
    if (kind === 'document') {
      const { html, policy } = this.probed.document(text, code.headers['content-security-policy'] ?? '');
      const isSame = html === text && policy === (code.headers['content-security-policy'] ?? '');
      return isSame ? undefined : rewritten(code, html, { 'content-security-policy': policy });
    }
    const script = this.probed.script(text);
    const answer = script === text ? undefined : rewritten(code, script, {});
    const isFile = 'last-modified' in headers || body.length >= LEAST_RECALLED;
    if (isFile && !/no-store|private/.test(headers['cache-control'] ?? '')) this.files.set(url, answer ?? 'as served');
    return answer;
  }
}
