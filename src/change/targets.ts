import type { ChangeTarget } from '../model/change.ts';
import type { CodeSource } from './build-code.ts';
import type { ChangedFunction } from './functions.ts';
import type { Locator } from './locate.ts';
import type { Outline } from './outline.ts';
import { type ProbePlan, sitesOf } from './probe-plan.ts';
import { namesIn, type StyleRule } from './styles.ts';
import { handlersBeside, type Surroundings, SurroundingsSearch } from './surroundings.ts';

const MOST_NEAR = 150;

/** What a source map tells of the names of a change's file and of so many near functions. They often name a page. */
const MAP_HINTS = { file: 0.5, name: 0.7, functions: 12 };

/** Makes what the search steers by, from the golden build's scripts. */
export class TargetBuilder {
  constructor(
    private readonly scripts: readonly Outline[],
    private readonly locator: Locator,
    private readonly plan: ProbePlan,
  ) {}

  async ofFunction(changed: ChangedFunction, source: CodeSource): Promise<ChangeTarget> {
    const { code, tokens, otherTokens } = changed;
    const { locator, plan } = this;
    const search = new SurroundingsSearch(this.scripts).fromFunction(changed).run(MOST_NEAR);
    const { file } = await locator.placeOf(source, tokens[0]?.offset ?? code.start);
    search.hint(file.replace(/.*\/|\..*/g, ''), MAP_HINTS.file);
    for (const [{ script, token }, closeness] of [...search.near].slice(0, MAP_HINTS.functions))
      if (script === code.script && token?.holder)
        search.hint((await locator.placeOf(source, token.holder.offset)).name ?? '', closeness * MAP_HINTS.name);
    return {
      ...this.around(plan.numberOf(code.entry), search),
      sites: sitesOf(tokens).map(plan.numberOf),
      newSites: sitesOf(otherTokens).map(plan.numberOf),
      handlers: handlersBeside(changed).flatMap((one) => (search.near.has(one) ? plan.numberOf(one.entry) : [])),
    };
  }

  ofRule(rule: StyleRule): ChangeTarget {
    const search = new SurroundingsSearch(this.scripts).fromTerms(namesIn(rule.subject)).run(MOST_NEAR);
    return { ...this.around(this.plan.numberOfRule(rule), search), sites: [], newSites: [], media: rule.media };
  }

  private around(probe: number, { near, hints }: Surroundings): Pick<ChangeTarget, 'probe' | 'near' | 'hints'> {
    const numbered = Array.from(near, ([{ entry }, closeness]) => [this.plan.numberOf(entry), closeness] as const);
    return { probe, near: new Map(numbered).set(probe, 1), hints };
  }
}
