import { isUtf8 } from 'node:buffer';
import type { Answer } from '../../browser/driver.ts';
import { type Code, type PageSetup, type Rewriter, rewritten } from '../../browser/network/rewriting.ts';
import { ProbedCode } from '../../change/probed-code.ts';
import { keyOfSource } from '../../change/stamps.ts';
import type { Probe } from '../../instrument/probe-points.ts';
import type { SelectorProbe } from '../../model/change.ts';
import { isPartOfBuild } from '../../safety/requests.ts';
import type { ServedCode } from './served-code.ts';

/** A tab lives as long as its probes hold, so it may keep a script, and what it has compiled of it. */
const KEPT_BY_TAB = { 'cache-control': 'max-age=31536000' };

/** Serves one build's code with the probes of one change set. */
export class ProbingRewriter implements Rewriter {
  readonly setup: PageSetup;
  /** The keys of scripts that ran where no probe is heard. */
  readonly unheard: Set<string>;
  private readonly probed: ProbedCode;
  private readonly files = new Map<string, Answer | 'as served'>();
  /** Tells whether a tab of the `earlier` one still has the right scripts and selectors. */
  private readonly signature: string;

  constructor(
    private readonly code: ServedCode,
    probes: ReadonlyMap<string, readonly Probe[]>,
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
    const { url, kind, body, isForWorker } = code;
    const text = body.toString();
    if (isForWorker || !isUtf8(body)) return void this.unheard.add(keyOfSource(text));
    this.code.files.noteOriginal({ url, kind, text });
    if (kind === 'document') {
      const { html, policy } = this.probed.document(text, code.headers['content-security-policy'] ?? '');
      const isSame = html === text && policy === (code.headers['content-security-policy'] ?? '');
      return isSame ? undefined : rewritten(code, html, { 'content-security-policy': policy });
    }
    const script = this.probed.script(text);
    const isStatic = isPartOfBuild(new URL(url));
    const answer = script === text ? undefined : rewritten(code, script, isStatic ? KEPT_BY_TAB : {});
    if (isStatic) this.files.set(url, answer ?? 'as served');
    return answer;
  }
}
