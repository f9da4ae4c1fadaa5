import { sortBy, uniq, uniqBy } from 'es-toolkit/array';
import type { Probe, ProbePoint } from '../instrument/probe-points.ts';
import { sourceMapUrlOf } from '../instrument/scripts/source-map.ts';
import type { CodeChange, SelectorProbe, Target } from '../model/change.ts';
import { getOrCreate } from '../model/collections.ts';
import { shortHash } from '../model/hash.ts';
import { BuildCode, type CodeFile, Outlines, type Source, sourcesOnlyIn, stablePathOf } from './build-code.ts';
import { type ChangedFunction, changedFunctions, type Sides } from './functions.ts';
import { Locator } from './locate.ts';
import { type CodeFunction, labelOf, nameOfTerm, type Token } from './outline.ts';

import { namesIn, rulesMissingFrom, type StyleRule, styleRulesOf } from './styles.ts';
import { type Surroundings, SurroundingsSearch } from './surroundings.ts';

/** No budget has time to aim at more changes, or to match more selectors after each step. */
const MOST = { targets: 300, rules: 200, sites: 6, near: 150 };

/** Smaller functions are helpers that run all the time. Their probes would cost most and tell least. */
const LEAST_PROBED_TOKENS = 12;

/** What a source map tells of the names of a change's file and of so many near functions. They often name a page. */
const MAP_HINTS = { file: 0.5, name: 0.7, functions: 12 };

export type Side = keyof Sides<unknown>;

export interface ProbedChange extends CodeChange {
  probe: number;
  /** The key of a function's script. */
  script?: string;
}

export interface ChangeSet {
  /** As the candidate has them. */
  changes: ProbedChange[];
  targets: Target[];
  /** By the key of their script. The golden build has one in every function. */
  probes: Sides<Map<string, Probe[]>>;
  selectors: SelectorProbe[];
  /** By its probe, what a function of the golden build is known by in any build that has it unchanged. */
  functionKeys: Map<number, string>;
}

export type WantedFile = Pick<CodeFile, 'url' | 'kind'>;

type PlacedRule = StyleRule & { source: Source };

const OTHER = { golden: 'candidate', candidate: 'golden' } as const;

/** Compares the code of two builds as it comes in. A probe keeps its number from one comparison to the next. */
export class Comparer {
  private readonly code = { golden: new BuildCode(), candidate: new BuildCode() };
  private readonly locators = { golden: new Locator(this.code.golden), candidate: new Locator(this.code.candidate) };
  private readonly outlines = new Outlines();
  private readonly rules = new WeakMap<Source, PlacedRule[]>();
  private readonly numbers = new Map<ProbePoint | string, number>();
  private compared = '';

  add(side: Side, files: readonly CodeFile[]): void {
    for (const file of files) this.code[side].add(file);
  }

  /** The modules and source maps that the build's own scripts name. */
  wantedOf(side: Side): WantedFile[] {
    return this.ownScripts(side).flatMap((source): WantedFile[] => {
      const { file } = source;
      const map = file.kind === 'script' && sourceMapUrlOf(file);
      const modules = this.outlines
        .of(source)
        .flatMap(({ imports }) => imports.filter((path) => /^\.{0,2}\//.test(path)));
      return [
        ...(map && !map.startsWith('data:') ? [{ url: map, kind: 'map' as const }] : []),
        ...modules
          .flatMap((path) => URL.parse(path, file.url)?.href ?? [])
          .map((url) => ({ url, kind: 'script' as const })),
      ];
    });
  }

  /** Gives nothing if no code that matters has come in since the last call. `probesAll` is for a build alone. */
  async compareAnew(probesAll: boolean): Promise<ChangeSet | undefined> {
    const { golden, candidate } = this.code;
    const files = [...golden.scripts.values()].filter(({ file }) => file.kind === 'script');
    const sheets = [
      ...sourcesOnlyIn(golden.styles, candidate.styles),
      ...sourcesOnlyIn(candidate.styles, golden.styles),
    ];
    const sources = [...files, ...sheets, ...this.ownScripts('golden'), ...this.ownScripts('candidate')];
    const compared = sources.map(({ key }) => key).join();
    if (compared === this.compared) return undefined;
    this.compared = compared;
    return probesAll ? this.probeAll() : this.compare();
  }

  /** Those of the golden build. */
  functionKeys(): string[] {
    return [...this.keysIn([...this.code.golden.scripts.values()]).values()];
  }

  private probeAll(): ChangeSet {
    const scripts = [...this.code.golden.scripts.values()];
    const probes = {
      golden: this.probesIn(scripts, (code) => (isSizeable(code) ? [code.entry] : [])),
      candidate: new Map(),
    };
    return { changes: [], targets: [], probes, selectors: [], functionKeys: this.keysIn(scripts) };
  }

  async compare(): Promise<ChangeSet> {
    const sources = new Map(
      [...this.ownScripts('golden'), ...this.ownScripts('candidate')].flatMap((source) =>
        this.outlines.of(source).map((outline) => [outline, source] as const),
      ),
    );
    const changed = changedFunctions({
      golden: this.functionsIn(this.ownScripts('golden')),
      candidate: this.functionsIn(this.ownScripts('candidate')),
    });
    const located = (functions: ChangedFunction[]): [ChangedFunction, Source][] =>
      functions.flatMap((one) => {
        const source = sources.get(one.code.script);
        return source ? [[one, source]] : [];
      });
    const rules = { golden: this.ownRules('golden'), candidate: this.ownRules('candidate') };
    const aimedAt = sortBy(located(changed.golden), [([{ tokens }]): number => Number(tokens.length === 0)]).slice(
      0,
      MOST.targets,
    );
    const changedRules = uniqBy(
      [...rules.candidate, ...rules.golden],
      ({ selector, media }) => `${selector} ${media}`,
    ).slice(0, MOST.rules);
    const sites = new Map([...changed.golden, ...changed.candidate].map(({ code, tokens }) => [code, sitesOf(tokens)]));
    const pointsIn = (code: CodeFunction): ProbePoint[] => [code.entry, ...(sites.get(code) ?? [])];
    const goldenScripts = aimedAt.length + changedRules.length > 0 ? [...this.code.golden.scripts.values()] : [];
    const targets = [
      ...(await Promise.all(aimedAt.map(([one, source]) => this.targetOf(one, source)))),
      ...changedRules.map((rule) => this.targetOfRule(rule)),
    ];
    const near = new Set(targets.flatMap((target) => [...target.near.keys()]));
    const pointsInGolden = (code: CodeFunction): ProbePoint[] =>
      isSizeable(code) || near.has(this.numberOf(code.entry)) ? pointsIn(code) : [];
    return {
      changes: await Promise.all([
        ...located(changed.candidate).map(([one, source]) => this.describeFunction(one, source)),
        ...changedRules.map((rule) => this.describeRule(rule, rules.candidate.includes(rule) ? 'candidate' : 'golden')),
      ]),
      targets,
      probes: {
        golden: this.probesIn(goldenScripts, pointsInGolden),
        candidate: this.probesIn(this.ownScripts('candidate'), (code) => (sites.has(code) ? pointsIn(code) : [])),
      },
      selectors: changedRules.map((rule) => ({
        probe: this.numberOfRule(rule),
        selector: rule.subject,
        media: rule.media,
      })),
      functionKeys: this.keysIn(goldenScripts),
    };
  }

  private ownScripts(side: Side): Source[] {
    const own = sourcesOnlyIn(this.code[side].scripts, this.code[OTHER[side]].scripts);
    return sortBy(own, [stablePathOf]);
  }

  private ownRules(side: Side): PlacedRule[] {
    const rulesIn = (one: Side): PlacedRule[] =>
      sourcesOnlyIn(this.code[one].styles, this.code[OTHER[one]].styles).flatMap((source) =>
        getOrCreate(this.rules, source, () =>
          styleRulesOf(source.text, new URL(source.file.url).origin).map((rule) => ({ ...rule, source })),
        ),
      );
    return rulesMissingFrom(rulesIn(OTHER[side]), rulesIn(side));
  }

  private functionsIn(sources: readonly Source[]): CodeFunction[] {
    return sources.flatMap((source) => this.outlines.of(source)).flatMap(({ functions }) => functions);
  }

  private probesIn(sources: readonly Source[], pointsOf: (code: CodeFunction) => ProbePoint[]): Map<string, Probe[]> {
    const probesOf = (source: Source): Probe[] =>
      this.functionsIn([source])
        .flatMap(pointsOf)
        .map((point) => ({ point, number: this.numberOf(point) }));
    return new Map(
      sources.map((source) => [source.key, probesOf(source)] as const).filter(([, { length }]) => length > 0),
    );
  }

  private keysIn(sources: readonly Source[]): Map<number, string> {
    const keyOf = (code: CodeFunction): string =>
      shortHash([code.shape, labelOf(code), code.token && labelOf(code.token.owner)].join());
    return new Map(
      sources.flatMap((source) => {
        const path = stablePathOf(source);
        return this.functionsIn([source]).map((code) => [this.numberOf(code.entry), `${keyOf(code)} ${path}`] as const);
      }),
    );
  }

  private numberOf(point: ProbePoint | string): number {
    return getOrCreate(this.numbers, point, () => this.numbers.size);
  }

  private numberOfRule({ subject, media }: StyleRule): number {
    return this.numberOf(`${subject} ${media}`);
  }

  private async describeFunction({ code, tokens }: ChangedFunction, source: Source): Promise<ProbedChange> {
    const { candidate } = this.locators;
    const holder = code.token?.holder;
    const name = holder && ((await candidate.placeOf(source, holder.offset)).name ?? nameOfTerm(holder.term));
    const place = await candidate.placeOf(source, tokens[0]?.offset ?? code.start);
    return { kind: 'function', ...place, name, probe: this.numberOf(code.entry), script: source.key };
  }

  private async describeRule(rule: PlacedRule, side: Side): Promise<ProbedChange> {
    const place = await this.locators[side].placeOf(rule.source, rule.offset);
    return { kind: 'style', ...place, name: rule.selector, probe: this.numberOfRule(rule) };
  }

  private async targetOf(changed: ChangedFunction, source: Source): Promise<Target> {
    const { code, tokens, otherTokens } = changed;
    const { golden } = this.locators;
    const search = this.search().fromFunction(changed).run(MOST.near);
    const { file } = await golden.placeOf(source, tokens[0]?.offset ?? code.start);
    search.hint(file.replace(/.*\/|\..*/g, ''), MAP_HINTS.file);
    for (const [{ script, token }, closeness] of [...search.near].slice(0, MAP_HINTS.functions))
      if (script === code.script && token?.holder)
        search.hint((await golden.placeOf(source, token.holder.offset)).name ?? '', closeness * MAP_HINTS.name);
    const numbersOf = (some: Token[]): number[] => sitesOf(some).map((point) => this.numberOf(point));
    return {
      ...this.target(this.numberOf(code.entry), search),
      sites: numbersOf(tokens),
      newSites: numbersOf(otherTokens),
    };
  }

  private targetOfRule(rule: StyleRule): Target {
    return this.target(this.numberOfRule(rule), this.search().fromTerms(namesIn(rule.subject)).run(MOST.near));
  }

  private search(): SurroundingsSearch {
    return new SurroundingsSearch([...this.code.golden.scripts.values()].flatMap((source) => this.outlines.of(source)));
  }

  private target(probe: number, { near, hints }: Surroundings): Target {
    return {
      probe,
      sites: [],
      newSites: [],
      near: new Map([...near].map(([{ entry }, closeness]) => [this.numberOf(entry), closeness])).set(probe, 1),
      hints,
    };
  }
}

function sitesOf(tokens: readonly Token[]): ProbePoint[] {
  return uniq(tokens.flatMap(({ point }) => point ?? [])).slice(0, MOST.sites);
}

function isSizeable({ tokens }: CodeFunction): boolean {
  return tokens.length >= LEAST_PROBED_TOKENS;
}
