import type { ElementHandle, Frame, FrameLocator, JSHandle, Locator, Page } from 'playwright';
import { ariaRoleOf, type Widget } from '../model/state.ts';
import type { Facts, Located } from '../model/transcript.ts';
import { AGENT, type Agent } from '../page/protocol.ts';
import type { PageWindow } from './page-window.ts';

type Scope = Page | FrameLocator | Locator;
type Way = (scope: Scope) => Locator;
type Role = Parameters<Page['getByRole']>[0];
type Match = Pick<Located, 'source' | 'count'>;

const TEST_ATTRIBUTES = ['data-test-id', 'data-test', 'data-cy', 'data-qa'];

/** Hashed classes have digits or capitals. Those of a state would lose the element just when it differs. */
const PLAIN_CLASS = /^[a-z]{2,}(?:[-_]{1,2}[a-z]{2,})*$/;
const STATE_CLASS = /active|selected|checked|open|disabled|focus|hover|completed|done|error|invalid|hidden|^(is|has)-/;

export interface Wanted {
  /** `alike` also matches the widgets of the same kind and words. */
  match: 'one' | 'alike';
  /** Its words vary, or are what is to be checked. */
  wordless?: boolean;
  byPointer?: boolean;
  /** A text of the repeated row that holds it. */
  rowText?: string;
}

/** A locator as a person would write it, which Playwright has been seen to resolve to the widget. */
export async function locate(
  window: PageWindow,
  index: number,
  widget: Widget,
  wanted: Wanted,
): Promise<Omit<Located, 'window'> | undefined> {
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
  const ways = [...(wanted.wordless ? [] : waysByWords(widget, facts)), ...waysByMarks(widget, facts)];
  const found = await (wanted.match === 'one'
    ? single(element, scope, ways, wanted.rowText)
    : alike(element, scope, ways));
  return found && { ...found, facts };
}

/** For a widget that the page does not show, so that only its words can tell how to find it. */
export async function locateByWords(page: Page, widget: Widget): Promise<Match | undefined> {
  const [way] = [...waysByWords(widget), ...waysByMarks(widget)];
  const frames = page.frames().slice(1);
  const scope = widget.id.includes(' in frame') && frames.length === 1 ? await scopeOf(frames[0]) : page;
  const locator = way && scope && shown(way(scope));
  return locator && { source: String(locator), count: await locator.count() };
}

function waysByWords(widget: Widget, facts?: Facts): Way[] {
  const role = ariaRoleOf(widget) as Role | undefined;
  const { name, text = name } = widget;
  const exact = { exact: true };
  const ways: (Way | undefined | '')[] = [
    name && role && ((scope): Locator => scope.getByRole(role, { name, ...exact })),
    name && ((scope): Locator => scope.getByLabel(name, exact)),
    name && facts?.attributes.placeholder && ((scope): Locator => scope.getByPlaceholder(name, exact)),
    name && facts?.attributes.title && ((scope): Locator => scope.getByTitle(name, exact)),
    name && role && ((scope): Locator => scope.getByRole(role, { name })),
    text && ((scope): Locator => scope.getByText(text, exact)),
    text && ((scope): Locator => scope.getByText(text)),
  ];
  return ways.filter((way) => typeof way === 'function');
}

function waysByMarks(widget: Widget, facts?: Facts): Way[] {
  const { tag = '', attributes = {} } = facts ?? {};
  const role = ariaRoleOf({ ...widget, role: attributes.role ?? widget.role }) as Role | undefined;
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
  return [
    ...(testId ? [(scope: Scope): Locator => scope.getByTestId(testId)] : []),
    ...(role ? [(scope: Scope): Locator => scope.getByRole(role)] : []),
    ...selectors.map((selector) => (scope: Scope) => scope.locator(selector)),
  ];
}

/** A role already leaves out what is hidden. */
function shown(locator: Locator): Locator {
  return /getByRole\([^)]*$|getByRole\('\w+'(, \{.*\})?\)$/.test(String(locator))
    ? locator
    : locator.filter({ visible: true });
}

function positionOf(element: JSHandle, locator: Locator): Promise<{ index: number; count: number }> {
  return locator.evaluateAll((all, one) => ({ index: all.indexOf(one), count: all.length }), element);
}

async function alike(element: ElementHandle, scope: Scope, ways: Way[]): Promise<Match | undefined> {
  for (const way of ways) {
    const { index, count } = await positionOf(element, way(scope));
    if (index < 0) continue;
    return count === 1
      ? { source: String(way(scope)), count }
      : { source: String(shown(way(scope))), count: await shown(way(scope)).count() };
  }
  return undefined;
}

/** A count is the last resort, since it breaks when a widget is added. */
async function single(element: ElementHandle, scope: Scope, ways: Way[], rowText?: string): Promise<Match | undefined> {
  const rows = rowText ? (['listitem', 'row'] as const) : [];
  const within = [
    ...rows.map((role) => scope.getByRole(role).filter({ hasText: rowText })),
    ...(['dialog', 'menu', 'navigation', 'main'] as const).map((role) => scope.getByRole(role)),
  ];
  let counted: Locator | undefined;
  for (const way of ways) {
    const { index, count } = await positionOf(element, way(scope));
    if (index < 0) continue;
    if (count === 1) return { source: String(way(scope)), count };
    for (const narrower of [shown(way(scope)), ...within.map(way)]) {
      const found = await positionOf(element, narrower);
      if (found.index === 0 && found.count === 1) return { source: String(narrower), count: 1 };
    }
    counted ??= way(scope).nth(index);
  }
  return counted && { source: String(counted), count: 1 };
}

async function scopeOf(frame: Frame | null | undefined): Promise<Page | FrameLocator | undefined> {
  const parent = frame?.parentFrame();
  if (!frame || !parent) return frame?.page();
  await using element = await frame.frameElement();
  const frames = (await scopeOf(parent))?.locator(await element.evaluate((node) => node.nodeName.toLowerCase()));
  if (!frames) return undefined;
  const { index, count } = await positionOf(element, frames);
  return (count === 1 ? frames : frames.nth(index)).contentFrame();
}
