import { counterpart, counterparts, learnMasks, type Rules, stableParts, withoutTimesOfDay } from '../oracles/index.ts';
import type { Wanted } from '../src/browser/locators.ts';
import type { Session } from '../src/browser/session.ts';
import { ariaRoleOf, isEffect, type Observation, type Property, type State, type Widget } from '../src/model/state.ts';
import type { Expectation, Located, Wording } from '../src/model/transcript.ts';
import type { Claim, InState } from './claims.ts';

/** A row's own text stands no further than this from its controls. */
const ROW_SPAN = 4;

/** Puts one moment of a test into a spec's terms, by asking the build that is at that moment. */
export class Scribe {
  private readonly rules: Rules;
  private readonly golden: State;
  private readonly live: State;

  /** On the golden build itself, whatever differs from `expected` is noise that a spec must not depend on. */
  constructor(
    private readonly session: Session | undefined,
    expected: Observation,
    rules: Rules,
    private readonly isGolden: boolean,
  ) {
    const observation = session?.ended === false ? session.view.observation : undefined;
    const learned = isGolden && observation ? learnMasks(expected, observation, rules) : [];
    this.rules = { ...rules, masks: [...rules.masks, ...learned] };
    this.golden = expected.state;
    this.live = observation?.state ?? [];
  }

  /** Finds the golden state's widget, to act on it. */
  async target(index: number, byPointer: boolean): Promise<Located | undefined> {
    const widget = this.golden[index];
    if (!widget) return undefined;
    const found = await this.find({ widget, index, among: this.golden }, { match: 'one', byPointer });
    if (found?.facts || !found) return found;
    const twins = [...this.golden.entries()].flatMap(([at, other]) => (areAlike(other, widget) ? at : []));
    return twins.length > 1 ? { ...found, source: `${found.source}.nth(${twins.indexOf(index)})` } : found;
  }

  /** Gives nothing where the claim cannot be put so that it holds in every run. */
  async expectation(claim: Claim): Promise<Expectation | undefined> {
    const { widget, property, rival } = claim;
    if (isEffect(widget) || widget.role === 'page') return this.ofWindow(claim);
    if (property === 'order') return this.ofOrder(claim);
    if (property === 'presence' || property === 'role') return this.ofCount(claim);
    const value = this.wording(widget, property, rival?.widget[property]);
    if (!value) return undefined;
    const isOwnWords = property === 'name' || (property === 'text' && !widget.name);
    const at = await this.find(claim, { match: 'one', wordless: isOwnWords });
    const isCounted = !at?.facts || /\.(nth|first)\(|^(getByRole\('\w+'\)|locator\('\w+'\))$/.test(at.source);
    if (isOwnWords && value.length === 1 && (isCounted || property === 'name')) return this.ofCount(claim);
    if (!at) return undefined;
    if (property !== 'picture') return { of: 'property', at, property, value, wrong: rival?.widget[property] };
    const hash = await this.session?.exhibit.pictureHash(counterpart(claim.among, this.live, claim.index));
    return hash === undefined ? undefined : { of: 'picture', at, hash, isGolden: this.isGolden };
  }

  /** Gives nothing where all of the value varies. A time is kept only where it is all that tells the `wrong` value. */
  wording(widget: Widget, property: Property, wrong?: string): Wording | undefined {
    const stable = stableParts(widget, property, this.rules);
    const timeless = withoutTimesOfDay(stable);
    const value = wrong !== undefined && String(withoutTimesOfDay([wrong])) === String(timeless) ? stable : timeless;
    return value.length > 1 && value.join('').trim() === '' ? undefined : value;
  }

  private ofWindow(claim: Claim): Expectation | undefined {
    const { widget, property, among, rival } = claim;
    const { role } = widget;
    const name = this.wording(widget, 'name', rival?.widget.name) ?? ['', ''];
    if (among !== this.golden) {
      const beyond = this.golden.filter((other) => other.role === role && other.name === widget.name).length;
      return { of: 'no effect', role, name, beyond: role === 'page' ? 0 : beyond };
    }
    if (role !== 'page')
      return { of: 'effect', role, name, text: property === 'text' ? this.wording(widget, 'text') : undefined };
    const shown = property === 'name' ? property : 'url';
    const value = this.wording(widget, shown);
    return value && { of: 'page', window: windowOf(claim), property: shown, value };
  }

  private async ofCount(claim: Claim): Promise<Expectation | undefined> {
    const { widget } = claim;
    const at = await this.find(claim, { match: 'alike' });
    if (!at || (this.isGolden && this.varies(widget) && !at.facts)) return undefined;
    const countIn = (state: State): number => state.filter((other) => areAlike(other, widget)).length;
    const lacking = this.isGolden ? 0 : countIn(this.golden) - countIn(this.live);
    return { of: 'count', at, count: Math.max(0, at.count + lacking) };
  }

  /** Finds another widget that has changed sides with this one. */
  private async ofOrder({ widget, index: from, rival }: Claim): Promise<Expectation | undefined> {
    const { golden } = this;
    const { among = [], index: to = 0 } = rival ?? {};
    const twins = counterparts(golden, among);
    const hasOwnWords = (one: Widget): boolean =>
      !one.plain && one.role !== 'page' && golden.filter((other) => areAlike(other, one)).length === 1;
    const passed = golden.findIndex((other, index) => {
      const there = twins[index] ?? -1;
      return there >= 0 && index !== from && index < from !== there < to && hasOwnWords(other);
    });
    if (passed < 0 || !hasOwnWords(widget)) return undefined;
    const at = await this.target(Math.min(passed, from), false);
    const before = await this.target(Math.max(passed, from), false);
    return at && before && { of: 'order', at, before };
  }

  private async find(claim: InState, wanted: Wanted): Promise<Located | undefined> {
    const { widget, among } = claim;
    const exhibit = this.live.length > 0 ? this.session?.exhibit : undefined;
    const index = counterpart(among, this.live, claim.index);
    const shown = this.live[index];
    const wordless = wanted.wordless || this.varies(widget);
    const found =
      shown && (wordless || areAlike(shown, widget))
        ? await exhibit?.locate(index, { ...wanted, wordless, rowText: this.rowText(index, wanted.wordless) })
        : undefined;
    const window = windowOf(claim);
    return found ?? (await exhibit?.locateByWords(widget, window)) ?? untried(widget, window);
  }

  private varies(widget: Widget): boolean {
    return this.wording(widget, widget.name ? 'name' : 'text')?.length !== 1;
  }

  private rowText(index: number, notItsOwn = false): string | undefined {
    const distances = Array.from({ length: 2 * ROW_SPAN + 1 }, (_, n) => Math.ceil(n / 2) * (n % 2 ? 1 : -1));
    return distances
      .slice(Number(notItsOwn))
      .map((distance) => this.live[index + distance])
      .find((widget) => widget?.role === 'text' && widget.id.includes(' in a row') && !this.varies(widget))?.text;
  }
}

function areAlike(one: Widget, other: Widget): boolean {
  return one.role === other.role && (one.name ?? one.text) === (other.name ?? other.text);
}

function windowOf({ index, among }: InState): number {
  return among.slice(1, index + 1).filter(({ role }) => role === 'page').length;
}

/** A locator for a widget that no page is there to show. */
function untried(widget: Widget, window: number): Located | undefined {
  const role = ariaRoleOf(widget);
  const words = widget.name ?? widget.text;
  const named = widget.name ? `, { name: ${JSON.stringify(words)}, exact: true }` : '';
  const source = role
    ? `getByRole('${role}'${named})`
    : words && `getByText(${JSON.stringify(words)}, { exact: true })`;
  return source ? { source, window, count: 0 } : undefined;
}
