import type { ElementHandle, Frame, JSHandle, Locator, Page } from '@playwright/test';
import { isInside } from '../../model/identity.ts';
import type { Facts, Located, LocatorCall } from '../../model/spec-plan.ts';
import { ariaRoleOf, type Widget } from '../../model/state.ts';
import { AGENT, type Agent } from '../../page/protocol.ts';
import type { PageWindow } from './page-window.ts';

type Calls = LocatorCall[];
type Match = Omit<Located, 'window'>;

const TEST_ATTRIBUTES = ['data-test-id', 'data-test', 'data-cy', 'data-qa'];

/** Classes fit for a locator. Generated ones have digits or capitals, and one that names a state changes with it. */
const PLAIN_CLASS = /^[a-z]{2,}(?:[-_]{1,2}[a-z]{2,})*$/;
const STATE_CLASS = /active|selected|checked|open|disabled|focus|hover|completed|done|error|invalid|hidden|^(is|has)-/;

export interface Wanted {
  /** `alike` also matches the widgets of the same kind and words. `path` is whatever stands in its place. */
  match: 'one' | 'alike' | 'path';
  /** Its words vary, or are what is to be checked. */
  wordless?: boolean;
  byPointer?: boolean;
  /** A text of the repeated row that holds it. */
  rowText?: string;
}

export function locatorOf(page: Page, calls: Calls): Locator {
  return calls.reduce<object>(
    (scope, [method, ...args]) => Reflect.apply(Reflect.get(scope, method), scope, args),
    page,
  ) as Locator;
}

/** A locator as a person would write it, which Playwright has been seen to resolve to the widget. */
export async function locate(
  window: PageWindow,
  index: number,
  widget: Widget,
  wanted: Wanted,
): Promise<Match | undefined> {
  const byPointer = wanted.byPointer ?? false;
  const facts = await window.call('facts', index, byPointer);
  if (!facts) return undefined;
  await using handle = await window.frame.evaluateHandle(
    ([name, at, pointed]) => (Reflect.get(globalThis, name) as Agent).element(at, pointed),
    [AGENT, index, byPointer] as const,
  );
  const element = handle.asElement();
  const scope = await scopeOf(await element?.ownerFrame());
  if (!element || !scope) return undefined;
  const search = new Search(window.page, scope, element);
  const ways = [...(wanted.wordless ? [] : waysByWords(widget, facts)), ...waysByMarks(widget, facts)];
  const found = await (wanted.match === 'alike'
    ? search.alike(ways)
    : search.single(wanted.match === 'one' ? ways : [], facts, wanted.rowText));
  return found && { ...found, facts };
}

/** For a widget that the page does not show, so that only its words can tell how to find it. */
export async function locateByWords(page: Page, widget: Widget): Promise<Match | undefined> {
  const [way] = [...waysByWords(widget), ...waysByMarks(widget)];
  const frames = page.frames().slice(1);
  const scope = isInside(widget, 'frame') && frames.length === 1 ? await scopeOf(frames[0]) : [];
  return way && scope && matchOf(page, [...scope, ...shown(way)]);
}

function waysByWords(widget: Widget, facts?: Facts): LocatorCall[] {
  const role = ariaRoleOf(widget);
  const { name, text = name } = widget;
  const exact = { exact: true };
  const ways: (LocatorCall | undefined | '')[] = [
    name && role && ['getByRole', role, { name, ...exact }],
    name && ['getByLabel', name, exact],
    name && facts?.attributes.placeholder && ['getByPlaceholder', name, exact],
    name && facts?.attributes.title && ['getByTitle', name, exact],
    name && role && ['getByRole', role, { name }],
    text && ['getByText', text, exact],
    text && ['getByText', text],
  ];
  return ways.filter((way) => typeof way === 'object');
}

function waysByMarks(widget: Widget, facts?: Facts): LocatorCall[] {
  const { tag = '', attributes = {} } = facts ?? {};
  const role = ariaRoleOf({ ...widget, role: attributes.role ?? widget.role });
  const testId = attributes['data-testid'];
  const withAttribute = (name: string): string[] =>
    attributes[name] ? [`${tag}[${name}=${JSON.stringify(attributes[name])}]`] : [];
  const classes = attributes.class?.split(/\s+/).filter((name) => PLAIN_CLASS.test(name) && !STATE_CLASS.test(name));
  const selectors = [
    ...TEST_ATTRIBUTES.flatMap(withAttribute),
    ...(attributes.id ? [`#${attributes.id}`] : []),
    ...withAttribute('name'),
    ...(classes ?? []).slice(0, 2).map((name) => `.${name}`),
    ...(/^[a-z][\w-]*$/i.test(tag) ? [tag] : []),
  ];
  const ways: (LocatorCall | undefined | '')[] = [testId && ['getByTestId', testId], role && ['getByRole', role]];
  return [...ways.filter((way) => typeof way === 'object'), ...selectors.map((one): LocatorCall => ['locator', one])];
}

/** A role already leaves out what is hidden. */
function shown(way: LocatorCall): Calls {
  return way[0] === 'getByRole' ? [way] : [way, ['filter', { visible: true }]];
}

async function matchOf(page: Page, calls: Calls, count?: number): Promise<Match> {
  const locator = locatorOf(page, calls);
  return { source: String(locator), calls, count: count ?? (await locator.count()) };
}

function positionOf(element: JSHandle, locator: Locator): Promise<{ index: number; count: number }> {
  return locator.evaluateAll((all, one) => ({ index: all.indexOf(one), count: all.length }), element);
}

/** Tries locators for one element, within the frame that `scope` leads to. */
class Search {
  constructor(
    private readonly page: Page,
    private readonly scope: Calls,
    private readonly element: ElementHandle,
  ) {}

  async alike(ways: LocatorCall[]): Promise<Match | undefined> {
    for (const way of ways) {
      const { index, count } = await this.position([way]);
      if (index >= 0) return count === 1 ? this.match([way], 1) : this.match(shown(way));
    }
    return undefined;
  }

  /** A count or a path is the last resort, since it breaks when a widget is added. */
  async single(ways: LocatorCall[], { tag, path }: Facts, rowText?: string): Promise<Match | undefined> {
    const rows = (text: string): Calls[] =>
      ['listitem', 'row'].map((role) => [
        ['getByRole', role],
        ['filter', { hasText: text }],
      ]);
    const within = [
      ...(rowText ? rows(rowText) : []),
      ...['dialog', 'menu', 'navigation', 'main'].map((role): Calls => [['getByRole', role]]),
    ];
    const lastResorts: Calls[] = [[['locator', path]]];
    for (const way of ways) {
      const { index, count } = await this.position([way]);
      if (index < 0) continue;
      if (count === 1) return this.match([way], 1);
      const narrowed = await this.firstExact([shown(way), ...within.map((outer) => [...outer, way])]);
      if (narrowed) return narrowed;
      // Any element of the page may share the tag, so the path goes before a count of those.
      lastResorts.splice(way[1] === tag && way[0] === 'locator' ? lastResorts.length : -1, 0, [way, ['nth', index]]);
    }
    return this.firstExact(lastResorts);
  }

  private async firstExact(candidates: Calls[]): Promise<Match | undefined> {
    for (const calls of candidates) {
      const { index, count } = await this.position(calls);
      if (index === 0 && count === 1) return this.match(calls, 1);
    }
    return undefined;
  }

  private position(calls: Calls): Promise<{ index: number; count: number }> {
    return positionOf(this.element, locatorOf(this.page, [...this.scope, ...calls]));
  }

  private match(calls: Calls, count?: number): Promise<Match> {
    return matchOf(this.page, [...this.scope, ...calls], count);
  }
}

async function scopeOf(frame: Frame | null | undefined): Promise<Calls | undefined> {
  const parent = frame?.parentFrame();
  if (!frame || !parent) return frame ? [] : undefined;
  await using element = await frame.frameElement();
  const outer = await scopeOf(parent);
  if (!outer) return undefined;
  const frames: Calls = [...outer, ['locator', await element.evaluate((node) => node.nodeName.toLowerCase())]];
  const { index, count } = await positionOf(element, locatorOf(frame.page(), frames));
  return [...frames, ...(count === 1 ? [] : [['nth', index] satisfies LocatorCall]), ['contentFrame']];
}
