import { uniq } from 'es-toolkit/array';
import type { NumberedProbe, ProbePoint } from '../instrument/probe-points.ts';
import { getOrCreate } from '../model/collections.ts';
import { shortHash } from '../model/hash.ts';
import { type CodeSource, type Outlines, stablePathOf } from './build-code.ts';
import { type CodeFunction, type CodeToken, labelOf } from './outline.ts';
import type { StyleRule } from './styles.ts';

/** Smaller functions are helpers that run all the time. Their probes would cost most and tell least. */
const LEAST_PROBED_TOKENS = 12;

const MOST_SITES = 6;

export function isSizeable({ tokens }: CodeFunction): boolean {
  return tokens.length >= LEAST_PROBED_TOKENS;
}

/** The statements and branches that hold the tokens. */
export function sitesOf(tokens: readonly CodeToken[]): ProbePoint[] {
  return uniq(tokens.flatMap(({ point }) => point ?? [])).slice(0, MOST_SITES);
}

/** Numbers the probes of both builds. A probe keeps its number from one comparison to the next. */
export class ProbePlan {
  private readonly numbers = new Map<ProbePoint | string, number>();

  constructor(private readonly outlines: Outlines) {}

  readonly numberOf = (point: ProbePoint | string): number => getOrCreate(this.numbers, point, () => this.numbers.size);

  numberOfRule({ subject, media }: StyleRule): number {
    return this.numberOf(`${subject} ${media}`);
  }

  /** By the key of each source that has any. */
  probesIn(
    sources: readonly CodeSource[],
    pointsOf: (code: CodeFunction) => ProbePoint[],
  ): Map<string, NumberedProbe[]> {
    const probesOf = (source: CodeSource): NumberedProbe[] =>
      this.outlines
        .functionsIn([source])
        .flatMap(pointsOf)
        .map((point) => ({ point, number: this.numberOf(point) }));
    return new Map(
      sources.map((source) => [source.key, probesOf(source)] as const).filter(([, { length }]) => length > 0),
    );
  }

  /** By its probe, what each function is known by in any build that has it unchanged. */
  keysIn(sources: readonly CodeSource[]): Map<number, string> {
    const keyOf = (code: CodeFunction): string =>
      shortHash([code.shape, labelOf(code), code.token && labelOf(code.token.owner)].join());
    return new Map(
      sources.flatMap((source) => {
        const path = stablePathOf(source);
        return this.outlines
          .functionsIn([source])
          .map((code) => [this.numberOf(code.entry), `${keyOf(code)} ${path}`] as const);
      }),
    );
  }
}
