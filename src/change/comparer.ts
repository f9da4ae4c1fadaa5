import { sortBy, uniqBy } from 'es-toolkit/array';
import type { NumberedProbe, ProbePoint } from '../instrument/probe-points.ts';
import { sourceMapUrlOf } from '../instrument/scripts/source-map.ts';
import type { ChangeTarget, CodeChange, SelectorProbe } from '../model/change.ts';
import { getOrCreate } from '../model/collections.ts';
import { BuildCode, type CodeFile, type CodeSource, Outlines, sourcesOnlyIn, stablePathOf } from './build-code.ts';
import { type ChangedFunction, changedFunctions, type Sides } from './functions.ts';
import { Locator } from './locate.ts';
import { type CodeFunction, nameOfTerm } from './outline.ts';
import { isSizeable, ProbePlan, sitesOf } from './probe-plan.ts';
import { rulesMissingFrom, type StyleRule, styleRulesOf } from './styles.ts';
import { TargetBuilder } from './targets.ts';

/** No budget has time to aim at more functions, or to match more selectors after each step. */
const MOST = { targets: 300, rules: 200 };

export type Side = keyof Sides<unknown>;

export interface ProbedChange extends CodeChange {
  probe: number;
  /** The key of a function's script. */
  script?: string;
}

export interface ChangeSet {
  /** As the candidate has them. */
  changes: ProbedChange[];
  targets: ChangeTarget[];
  /** By the key of their script. The golden build has one in nearly every function. */
  probes: Sides<Map<string, NumberedProbe[]>>;
  selectors: SelectorProbe[];
  /** By its probe, the key of each function of the golden build. */
  functionKeys: Map<number, string>;
}

export type WantedFile = Pick<CodeFile, 'url' | 'kind'>;

type InSource<T> = T & { source: CodeSource; side: Side };

const OTHER = { golden: 'candidate', candidate: 'golden' } as const;

/** Compares the code of two builds as it comes in. */
export class Comparer {
  private readonly code = { golden: new BuildCode(), candidate: new BuildCode() };
  private readonly locators = { golden: new Locator(this.code.golden), candidate: new Locator(this.code.candidate) };
  private readonly outlines = new Outlines();
  private readonly plan = new ProbePlan(this.outlines);
  private readonly rules = new WeakMap<CodeSource, InSource<StyleRule>[]>();
  private compared = '';

  add(side: Side, files: readonly CodeFile[]): void {
    for (const file of files) this.code[side].add(file);
  }

  /** The modules and source maps that are named by the scripts which the other build lacks. */
  wantedOf(side: Side): WantedFile[] {
    return this.own(side, 'scripts').flatMap((source): WantedFile[] => {
      const { file } = source;
      const map = file.kind === 'script' && sourceMapUrlOf(file);
      const paths = this.outlines
        .of(source)
        .flatMap(({ imports }) => imports.filter((path) => /^\.{0,2}\//.test(path)));
      const modules = paths.flatMap((path) => URL.parse(path, file.url)?.href ?? []);
      return [
        ...modules.map((url) => ({ url, kind: 'script' as const })),
        ...(map && !map.startsWith('data:') ? [{ url: map, kind: 'map' as const }] : []),
      ];
    });
  }

  /** Gives nothing if no code that matters has come in since the last call. */
  async compareAnew(): Promise<ChangeSet | undefined> {
    const files = this.goldenScripts().filter(({ file }) => file.kind === 'script');
    const differing = Object.values(OTHER).flatMap((side) => [
      ...this.own(side, 'scripts'),
      ...this.own(side, 'styles'),
    ]);
    const compared = [...files, ...differing].map(({ key }) => key).join();
    if (compared === this.compared) return undefined;
    this.compared = compared;
    return this.compare();
  }

  async compare(): Promise<ChangeSet> {
    const { plan } = this;
    const functions = this.changedFunctions();
    const rules = uniqBy(
      [...this.changedRules('candidate'), ...this.changedRules('golden')],
      ({ selector, media }) => `${selector} ${media}`,
    ).slice(0, MOST.rules);
    const scripts = functions.golden.length + rules.length > 0 ? this.goldenScripts() : [];
    const builder = new TargetBuilder(
      scripts.flatMap((source) => this.outlines.of(source)),
      this.locators.golden,
      plan,
    );
    const pairedFirst = sortBy(functions.golden, [({ tokens }): number => Number(tokens.length === 0)]);
    const targets = [
      ...(await Promise.all(pairedFirst.slice(0, MOST.targets).map((one) => builder.ofFunction(one, one.source)))),
      ...rules.map((rule) => builder.ofRule(rule)),
    ];
    const near = new Set(targets.flatMap((target) => [...target.near.keys()]));
    const sites = new Map(
      [...functions.golden, ...functions.candidate].map(({ code, tokens }) => [code, sitesOf(tokens)]),
    );
    const pointsIn = (code: CodeFunction): ProbePoint[] => [code.entry, ...(sites.get(code) ?? [])];
    return {
      changes: await Promise.all([
        ...functions.candidate.map((one) => this.describeFunction(one)),
        ...rules.map((rule) => this.describeRule(rule)),
      ]),
      targets,
      probes: {
        golden: plan.probesIn(scripts, (code) =>
          isSizeable(code) || near.has(plan.numberOf(code.entry)) ? pointsIn(code) : [],
        ),
        candidate: plan.probesIn(this.own('candidate', 'scripts'), (code) => (sites.has(code) ? pointsIn(code) : [])),
      },
      selectors: rules.map((rule) => ({ probe: plan.numberOfRule(rule), selector: rule.subject, media: rule.media })),
      functionKeys: plan.keysIn(scripts),
    };
  }

  /** For a build that is alone, and was added as the golden one. */
  survey(): Pick<ChangeSet, 'functionKeys'> & { probes: ChangeSet['probes']['golden'] } {
    const scripts = this.goldenScripts();
    const probes = this.plan.probesIn(scripts, (code) => (isSizeable(code) ? [code.entry] : []));
    return { probes, functionKeys: this.plan.keysIn(scripts) };
  }

  private goldenScripts(): CodeSource[] {
    return [...this.code.golden.scripts.values()];
  }

  private own(side: Side, kind: 'scripts' | 'styles'): CodeSource[] {
    return sortBy(sourcesOnlyIn(this.code[side][kind], this.code[OTHER[side]][kind]), [stablePathOf]);
  }

  private changedFunctions(): Sides<InSource<ChangedFunction>[]> {
    const own = { golden: this.own('golden', 'scripts'), candidate: this.own('candidate', 'scripts') };
    const changed = changedFunctions({
      golden: this.outlines.functionsIn(own.golden),
      candidate: this.outlines.functionsIn(own.candidate),
    });
    const placed = (side: Side): InSource<ChangedFunction>[] =>
      own[side]
        .flatMap((source) =>
          changed[side]
            .filter(({ code }) => this.outlines.of(source).includes(code.script))
            .map((one) => ({ ...one, source, side })),
        )
        .filter((one) => !isPageData(one));
    return { golden: placed('golden'), candidate: placed('candidate') };
  }

  private changedRules(side: Side): InSource<StyleRule>[] {
    const rulesOf = (one: Side): InSource<StyleRule>[] =>
      this.own(one, 'styles').flatMap((source) =>
        getOrCreate(this.rules, source, () =>
          styleRulesOf(source.text, new URL(source.file.url).origin).map((rule) => ({ ...rule, source, side: one })),
        ),
      );
    return rulesMissingFrom(rulesOf(OTHER[side]), rulesOf(side));
  }

  private async describeFunction({ code, tokens, source, side }: InSource<ChangedFunction>): Promise<ProbedChange> {
    const locator = this.locators[side];
    const holder = code.token?.holder;
    const name = holder && ((await locator.placeOf(source, holder.offset)).name ?? nameOfTerm(holder.term));
    const place = await locator.placeOf(source, tokens[0]?.offset ?? code.start);
    return { kind: 'function', ...place, name, probe: this.plan.numberOf(code.entry), script: source.key };
  }

  private async describeRule(rule: InSource<StyleRule>): Promise<ProbedChange> {
    const place = await this.locators[rule.side].placeOf(rule.source, rule.offset);
    return { kind: 'style', ...place, name: rule.selector, probe: this.plan.numberOfRule(rule) };
  }
}

/** Servers write each request's data at the top of an inline script: one with no function, or as its values. */
function isPageData({ code, tokens, otherTokens, source }: InSource<ChangedFunction>): boolean {
  const differsInValues = [...tokens, ...otherTokens].every(
    ({ isString, text }) => isString || /^(\d|true|false|null)/.test(text),
  );
  return source.file.kind === 'document' && !code.token && (differsInValues || code.script.functions.length === 1);
}
