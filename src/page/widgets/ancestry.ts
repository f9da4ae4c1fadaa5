import { areSame } from '../../model/collections.ts';
import type { ContainerIdentity } from '../../model/identity.ts';
import { containerTitle } from '../../model/identity.ts';
import { templateOf } from '../../model/template.ts';
import { shortened } from '../../model/text.ts';
import { chosenId, givenName, hintedName, tidy } from './names.ts';
import { SECTION_ROLES, SHARED_ROLES, WINDOW_ROLES } from './roles.ts';

const ROW_TAGS = new Set(['li', 'tr', 'article']);
const ROW_ROLES = new Set(['row', 'listitem', 'article']);
const PATH_DEPTH = 3;
const TRANSPARENT = 'rgba(0, 0, 0, 0)';

export interface Container {
  element: Element;
  role: string;
  name?: string;
  /** Such as `dialog "Settings"`. */
  title: string;
  outer?: Container;
}

/** What an element takes from those around it. */
export interface Ancestry {
  container?: Container;
  /** The nearest of a run of like elements. */
  row?: Element;
  /** The nearest container or chosen id, and the last few tags since. */
  anchor: string;
  tags: string[];
  background: string;
  decoration: string;
  /** In a part that all pages of the app share. */
  shared: boolean;
}

export const OUTERMOST: Ancestry = {
  anchor: '',
  tags: [],
  background: 'rgb(255, 255, 255)',
  decoration: '',
  shared: false,
};

export function ancestryOf(
  element: Element,
  role: string | undefined,
  style: CSSStyleDeclaration,
  outer: Ancestry,
): Ancestry {
  const named = role ? containerIdentityOf(element, role) : undefined;
  const title = named && containerTitle(named);
  const id = chosenId(element);
  const anchor = title || (id && `#${id}`);
  const isPage = element.localName === 'html' || element.localName === 'body';
  return {
    container: named && title ? { element, ...named, title, outer: outer.container } : outer.container,
    row: isRow(element, role) ? element : role && WINDOW_ROLES.has(role) ? undefined : outer.row,
    anchor: anchor || outer.anchor,
    tags: anchor ? [] : isPage ? outer.tags : [...outer.tags.slice(1 - PATH_DEPTH), element.localName],
    background: backgroundOf(style, outer.background),
    decoration: decorationOf(style, outer.decoration),
    shared: outer.shared || SHARED_ROLES.has(role ?? ''),
  };
}

/** The colour behind an element: its own, or what shows through. */
function backgroundOf({ backgroundColor }: CSSStyleDeclaration, behind: string): string {
  return backgroundColor === TRANSPARENT ? behind : backgroundColor;
}

/** Lines through and under text are drawn by the ancestor that declares them. */
function decorationOf({ textDecorationLine }: CSSStyleDeclaration, inherited: string): string {
  return textDecorationLine === 'none' ? inherited : textDecorationLine;
}

function containerIdentityOf(element: Element, role: string): ContainerIdentity | undefined {
  if (!WINDOW_ROLES.has(role) && !SECTION_ROLES.has(role)) return undefined;
  const heading = role === 'dialog' ? element.querySelector('h1, h2, h3, h4, h5, [role=heading]')?.textContent : '';
  const name = givenName(element) || hintedName(element) || tidy(heading ?? '');
  if (name) return { role, name: shortened(templateOf(name), 40) };
  return WINDOW_ROLES.has(role) ? { role } : undefined;
}

export function isRow(element: Element, role: string | undefined): boolean {
  if (ROW_TAGS.has(element.localName) || ROW_ROLES.has(role ?? '')) return true;
  if (element.childElementCount < 2 || element.localName === 'td') return false;
  const isLike = (other: Element | null): boolean =>
    other?.localName === element.localName &&
    other.classList[0] === element.classList[0] &&
    other.childElementCount === element.childElementCount &&
    other.firstElementChild?.localName === element.firstElementChild?.localName;
  return isLike(element.previousElementSibling) || isLike(element.nextElementSibling);
}

export function* containersAround(ancestry: Ancestry): Generator<Container> {
  for (let container = ancestry.container; container; container = container.outer) yield container;
}

export function areAlike(one: Ancestry, other: Ancestry): boolean {
  const partsOf = ({ container, tags, ...rest }: Ancestry): unknown[] => [
    ...[container?.element, container?.title, container?.outer],
    ...tags,
    ...Object.values(rest),
  ];
  return areSame(partsOf(one), partsOf(other));
}

export function nearestContainer(ancestry: Ancestry, roles: readonly string[]): Container | undefined {
  return [...containersAround(ancestry)].find(({ role }) => roles.includes(role));
}

export function dialogOf({ ancestry }: { ancestry: Ancestry }): Element | undefined {
  return nearestContainer(ancestry, ['dialog'])?.element;
}
