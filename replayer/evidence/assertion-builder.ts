import {
  counterpart,
  counterparts,
  learnMasks,
  type Rules,
  stableParts,
  withoutTimesOfDay,
} from '../../oracles/index.ts';
import type { Wanted } from '../../src/browser/session/locators.ts';
import type { PageInspector } from '../../src/browser/session/page-inspector.ts';
import type { BrowserSession } from '../../src/browser/session/session.ts';
import type { Step } from '../../src/model/action.ts';
import { isInside } from '../../src/model/identity.ts';
import type { Wording } from '../../src/model/patterns.ts';
import type { Property } from '../../src/model/properties/index.ts';
import { DEFINITIONS, isMatched, SCREEN_PROPERTIES } from '../../src/model/properties/index.ts';
import { type Expectation, isOfState, type Located } from '../../src/model/spec-plan.ts';
import {
  ariaRoleOf,
  indexOfWidget,
  isEffect,
  type Observation,
  type State,
  type Widget,
} from '../../src/model/state.ts';
import type { Assertion, InState } from './assertions.ts';
import { effectExpectations, holdsIn } from './effect-expectations.ts';

/** A row's own text stands no further than this from its controls. */
const ROW_SPAN = 4;

/** What tells a widget from another that stands in its place. */
const TELLING = ['text', 'name', 'value', 'checked', 'picture', 'background'] as const;

/** Stands for the page, where a property is read from it. */
const ROOT: Omit<Located, 'window'> = { source: "locator('html')", calls: [['locator', 'html']], count: 1 };

/** Each is tried only if the one before it would not do. */
type Alternatives = AsyncGenerator<Expectation | undefined>;

/** Turns assertions about one step's state into locators and expectations, with the help of the live page. */
export class AssertionBuilder {
  private readonly rules: Rules;
  private readonly golden: State;
  private readonly live: State;
  private readonly observation: Observation | undefined;
  private readonly inspector: PageInspector | undefined;

  /** On the golden build itself, whatever differs from `expected` is noise that a spec must not depend on. */
  constructor(
    session: BrowserSession | undefined,
    expected: Observation,
    rules: Rules,
    private readonly isGolden: boolean,
  ) {
    const observation = session?.ended === false ? session.view.observation : undefined;
    // A secret that only the recording shows is masked too, which keeps it out of the spec.
    const exact = { ...rules, compare: { ...rules.compare, hasPlainSecrets: false } };
    const learned = isGolden && observation ? learnMasks(expected, observation, exact) : [];
    this.rules = { ...rules, masks: [...rules.masks, ...learned] };
    this.golden = expected.state;
    this.live = observation?.state ?? [];
    this.observation = observation;
    this.inspector = observation && session?.inspector;
  }

  get isLive(): boolean {
    return this.observation !== undefined;
  }

  /** Whether the build passes the expectation now. Gives nothing where that cannot be tried. */
  async holds(expectation: Expectation): Promise<boolean | undefined> {
    if (isOfState(expectation)) return this.inspector?.passes(expectation);
    if (!this.observation) return undefined;
    const isHeard = !('role' in expectation) || expectation.role !== 'request' || this.isHeard(expectation.name);
    return (await isHeard) ? holdsIn(expectation, this.observation) : undefined;
  }

  /** Finds the golden state's widget, to act on it. */
  async target(index: number, byPointer: boolean): Promise<Located | undefined> {
    const widget = this.golden[index];
    if (!widget) return undefined;
    const found = await this.find({ widget, index, among: this.golden }, { match: 'one', byPointer });
    if (found?.facts || !found) return found;
    const twins = [...this.golden.entries()].flatMap(([at, other]) => (areAlike(other, widget) ? at : []));
    const nth = twins.indexOf(index);
    const calls: Located['calls'] = found.calls && [...found.calls, ['nth', nth]];
    return twins.length > 1 ? { ...found, source: `${found.source}.nth(${nth})`, calls } : found;
  }

  /** What a user needs to take the step. Playwright presses keys on what is disabled or covered too. */
  async prerequisites({ widget, nth, onto, gesture, value = '' }: Step): Promise<Expectation[]> {
    const found: Expectation[] = [];
    for (const index of [indexOfWidget(this.golden, widget ?? '', nth), indexOfWidget(this.golden, onto ?? '')]) {
      const at = await this.target(index, true);
      if (!at) continue;
      found.push({ of: 'count', at, count: 1 }, { of: 'property', at, property: 'enabled', value: [''] });
      found.push(
        { of: 'uncovered', at },
        ...(gesture === 'select' ? [{ of: 'option', at, label: value } as const] : []),
      );
    }
    return found;
  }

  /** The ways to write an assertion so that it holds in every run, the plainest first. */
  async *expectations(assertion: Assertion): AsyncGenerator<Expectation> {
    for await (const expectation of this.alternativesFor(assertion)) if (expectation) yield expectation;
  }

  /** Gives nothing where all of the value varies. A time is kept only where it is all that tells the `wrong` value. */
  wording(widget: Widget, property: Property, wrong?: string): Wording | undefined {
    const stable = stableParts(widget, property, this.rules);
    const timeless = withoutTimesOfDay(stable);
    const value = wrong !== undefined && String(withoutTimesOfDay([wrong])) === String(timeless) ? stable : timeless;
    return value.length > 1 && value.join('').trim() === '' ? undefined : value;
  }

  /** An address is held in a portable form, whose pattern may miss the real one. */
  private async isHeard(name: Wording): Promise<boolean> {
    const isSent = this.observation && holdsIn({ of: 'effect', role: 'request', name }, this.observation);
    return !isSent || ((await this.inspector?.hasRequested(name)) ?? false);
  }

  private async *alternativesFor(assertion: Assertion): Alternatives {
    const { widget, property, among, rival } = assertion;
    const worder = (one: Widget, part: Property): Wording | undefined =>
      this.wording(one, part, one === widget ? rival?.widget[part] : undefined);
    if (isEffect(widget) || (widget.role === 'page' && among !== this.golden))
      return yield* effectExpectations(assertion, this.golden, worder);
    if (
      widget.role === 'page' &&
      (property === 'presence' || property === 'order' || !SCREEN_PROPERTIES.includes(property))
    )
      return yield* this.ofPage(assertion);
    if (property === 'presence') return yield* this.ofPresence(assertion);
    if (property === 'order') return yield* this.ofOrder(assertion);
    const isCounted = DEFINITIONS[property].assert === 'count';
    if (isCounted) yield await this.ofCount(assertion);
    else yield* this.ofProperty(assertion, property, 'one');
    // What the candidate shows may be easier to find than what it should show.
    if (rival && !areAlike(widget, rival.widget)) yield await this.ofCount(rival);
    if (!isCounted) yield* this.ofProperty(assertion, property, 'path');
  }

  private async *ofPage(assertion: Assertion): Alternatives {
    const property = assertion.property === 'name' ? 'name' : 'url';
    const page = { of: 'page', window: windowOf(assertion), property } as const;
    const [value, wrong] = [assertion, assertion.rival].map((one) => one && this.wording(one.widget, property));
    yield value && { ...page, value };
    yield wrong && { ...page, value: wrong, isRuledOut: true };
  }

  private async *ofPresence(assertion: Assertion): Alternatives {
    const hasWords = Boolean(assertion.widget.name ?? assertion.widget.text);
    if (hasWords) yield await this.ofCount(assertion);
    for (const match of ['one', 'path'] as const) {
      const at = await this.find(assertion, { match });
      if (at && (at.facts || hasWords)) yield { of: 'drawn', at, isDrawn: assertion.among === this.golden };
    }
    if (!hasWords) yield await this.ofCount(assertion);
  }

  private async *ofProperty(assertion: Assertion, property: Property, match: Wanted['match']): Alternatives {
    const { widget, rival } = assertion;
    const wrong = rival?.widget[property];
    const value = this.wording(widget, property, wrong);
    if (!value) return;
    const isOwnWords = property === 'name' || (property === 'text' && !widget.name);
    const at = await this.find(assertion, { match, wordless: isOwnWords });
    const isCounted = !at?.facts || /\.(nth|first)\(| > |^(getByRole\('\w+'\)|locator\('\w+'\))$/.test(at.source);
    if (match === 'one' && isOwnWords && value.length === 1 && (isCounted || property === 'name'))
      yield await this.ofCount(assertion);
    if (!at) return;
    if (!isMatched(property)) {
      const hash = await this.inspector?.pictureHash(counterpart(assertion.among, this.live, assertion.index));
      return yield hash === undefined ? undefined : { of: 'picture', at, hash, isGolden: this.isGolden };
    }
    yield { of: 'property', at, property, value, wrong };
    const other = wrong && rival && DEFINITIONS[property].isAssertedLoosely && this.wording(rival.widget, property);
    if (other) yield { of: 'property', at, property, value: other, isRuledOut: true };
  }

  private async ofCount(assertion: InState): Promise<Expectation | undefined> {
    const { widget } = assertion;
    const at = await this.find(assertion, { match: 'alike' });
    if (!at || (this.isGolden && this.varies(widget) && !at.facts)) return undefined;
    const countIn = (state: State): number => state.filter((other) => areAlike(other, widget)).length;
    const lacking = this.isGolden ? 0 : countIn(this.golden) - countIn(this.live);
    return { of: 'count', at, count: Math.max(0, at.count + lacking) };
  }

  private async *ofOrder(assertion: Assertion): Alternatives {
    yield await this.ofPassed(assertion);
    const { widget, index, rival } = assertion;
    const inItsPlace = rival?.among[index];
    const property = TELLING.find((one) => widget[one] !== undefined && widget[one] !== inItsPlace?.[one]);
    // A path that was read on the candidate would lead to where the widget must not be.
    if (this.isGolden && property) yield* this.ofProperty(assertion, property, 'path');
  }

  /** Finds another widget that has changed sides with this one. */
  private async ofPassed({ widget, index: from, rival }: Assertion): Promise<Expectation | undefined> {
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

  private async find(assertion: InState, wanted: Wanted): Promise<Located | undefined> {
    const { widget, among } = assertion;
    if (widget.role === 'page') return { ...ROOT, window: windowOf(assertion) };
    const { inspector } = this;
    const index = counterpart(among, this.live, assertion.index);
    const shown = this.live[index];
    const wordless = wanted.wordless || this.varies(widget);
    const found =
      shown && (wordless || areAlike(shown, widget))
        ? await inspector?.locate(index, { ...wanted, wordless, rowText: this.rowText(index, wanted.wordless) })
        : undefined;
    if (found || wanted.match === 'path') return found;
    const window = windowOf(assertion);
    return (await inspector?.locateByWords(widget, window)) ?? untried(widget, window);
  }

  private varies(widget: Widget): boolean {
    return this.wording(widget, widget.name ? 'name' : 'text')?.length !== 1;
  }

  private rowText(index: number, notItsOwn = false): string | undefined {
    const distances = Array.from({ length: 2 * ROW_SPAN + 1 }, (_, n) => Math.ceil(n / 2) * (n % 2 ? 1 : -1));
    return distances
      .slice(Number(notItsOwn))
      .map((distance) => this.live[index + distance])
      .find((widget) => widget?.role === 'text' && isInside(widget, 'row') && !this.varies(widget))?.text;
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
