import { createHash } from 'node:crypto';
import { type NumberedProbe, withProbes } from '../instrument/probe-points.ts';
import { getOrCreate } from '../model/collections.ts';
import { keyOfSource } from './stamps.ts';

/** Parsing each page of each test would cost too much. A text that only looks like a script has no probes, and stays as it is. */
const INLINE_SCRIPT = /(<script\b[^>]*>)([\s\S]*?)(?=<\/script)/gi;

/** As an `integrity` attribute, an import map or a policy holds it. Templates escape `+` and `/`. */
const DIGEST = /\b(sha(?:256|384|512))-((?:[\w+/-]|&#\w+;|\\\/)+)=*/g;

/**
 * Puts probes into a build's scripts. Each digest of a script becomes that of its new text, so an integrity check or a
 * Content-Security-Policy passes with the probes exactly if it passes without them.
 */
export class ProbedCode {
  /** For each algorithm, the script files by their digests. */
  private readonly files = new Map<string, Map<string, string>>();
  private readonly newDigests = new Map<string, string>();

  /** `probes` are by the keys of their scripts. `scripts` are the texts of all known script files. */
  constructor(
    private readonly probes: ReadonlyMap<string, readonly NumberedProbe[]>,
    private readonly scripts: readonly string[],
  ) {}

  script(text: string, isInline = false): string {
    const probes = this.probes.get(keyOfSource(text, isInline));
    return this.withNewDigests(probes ? withProbes(text, probes) : text, []);
  }

  /** A page, and the policy in its headers. */
  document(html: string, policy: string): { html: string; policy: string } {
    // Each script comes after the text before it and its start tag.
    const parts = html.split(INLINE_SCRIPT);
    const isScript = (index: number): boolean => index % 3 === 2;
    const inline = parts.filter((_, index) => isScript(index));
    return {
      html: parts
        .map((part, index) => (isScript(index) ? this.script(part, true) : this.withNewDigests(part, inline)))
        .join(''),
      policy: this.withNewDigests(policy, inline),
    };
  }

  private withNewDigests(text: string, inline: readonly string[]): string {
    return text.replace(DIGEST, (whole, algorithm: string, spelled: string) => {
      const digestOf = (script: string): string => createHash(algorithm).update(script).digest('base64');
      const digest = Buffer.from(unescaped(spelled), 'base64').toString('base64');
      // The browser takes the digest of an inline script after it has unified the line breaks.
      const asParsed = (script: string): string => script.replace(/\r\n?/g, '\n');
      const own = inline.find((script) => digestOf(asParsed(script)) === digest);
      if (own !== undefined) return `${algorithm}-${digestOf(asParsed(this.script(own, true)))}`;
      const file = getOrCreate(
        this.files,
        algorithm,
        () => new Map(this.scripts.map((one) => [digestOf(one), one])),
      ).get(digest);
      return file === undefined
        ? whole
        : getOrCreate(this.newDigests, digest, () => `${algorithm}-${digestOf(this.script(file))}`);
    });
  }
}

function unescaped(digest: string): string {
  return digest.replace(/&#(\w+);/g, (_, code: string) => String.fromCodePoint(Number(`0${code}`) || 0));
}
