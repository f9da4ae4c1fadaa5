import { shortHash } from '../../model/hash.ts';
import type { WidgetIdentity } from '../../model/identity.ts';
import { routeOf, templateOf, withoutQuery } from '../../model/template.ts';
import { shortened } from '../../model/text.ts';
import type { FoundWidget } from './branch.ts';
import { chosenId, tidy } from './names.ts';
import { isDrawing } from './pictures.ts';
import { CONTROL_ROLES } from './roles.ts';

const LONGEST_MARK = 40;
const TEST_ID = /^data-(test-?id|test|cy|qa)$/;
const WITH_TEST_ID = '[data-testid], [data-test-id], [data-test], [data-cy], [data-qa]';
const TELLING_DATA = /^data-(action|command|cmd|tool|icon|key|name|value|role|type|target|toggle)$/;
/** Words, and perhaps a short number. What a tool generates mixes letters and digits. */
const CHOSEN_WORDS = /^[a-z]+(?:[A-Z][a-z]+|[-_]+[a-z]+)*(?:-\d{1,2})?$/;
/** Icon sets use classes that end so for a size or a style. */
const MODIFIER = /[-_](x*[sl]|sm|md|lg|fw|small|medium|large|solid|regular|light|brands|only|button|btn|wrapper|root)$/;

/** What follows an icon set's prefix in the class that picks its style: `fa`, `fas`, `fa-solid`. */
const SET_STYLE = /^([a-z]?|-solid|-regular|-light|-brands)$/;

/** What may stand in an id for a widget's name. */
export type Mark = Pick<WidgetIdentity, 'name' | 'mark' | 'icon' | 'target'>;

export function testIdOf(element: Element | null): string | undefined {
  const testId = element && [...element.attributes].find(({ name }) => TEST_ID.test(name));
  return testId ? templateOf(testId.value) : undefined;
}

/** A data attribute that says what the element does, its `name`, or its id. */
export function attributeMarkOf(element: Element): string | undefined {
  const telling = [...element.attributes].find(
    ({ name, value }) => value && (TELLING_DATA.test(name) || name === 'name'),
  );
  return (telling ? templateOf(telling.value) : chosenId(element))?.slice(0, LONGEST_MARK);
}

export function iconHashOf({ control, properties, role }: FoundWidget): string | undefined {
  const isIcon = properties.picture && role !== 'canvas' && !isDrawing(control) && !control.closest('svg:has(text)');
  return isIcon ? shortHash(properties.picture ?? '').slice(0, 4) : undefined;
}

/** Where a link leads, unless it is only a handle for a script or a jump within the page. */
export function targetOf({ element, properties: { url } }: FoundWidget): string | undefined {
  if (!url || /^(#(?![/!])|javascript:|$)/.test(element.getAttribute('href') ?? '')) return undefined;
  return withoutQuery(routeOf(url));
}

/** What an icon with no name could be known by, the best first. In a record's row, only what all rows share. */
export function iconMarksOf(one: FoundWidget, neighbours: (FoundWidget | undefined)[], inData: boolean): Mark[] {
  const { element, control } = one;
  const title = templateOf(tidy(element.querySelector('[title]')?.getAttribute('title') ?? ''));
  const own = [testIdOf(element.querySelector(WITH_TEST_ID)), iconNameOf(element), attributeMarkOf(control)];
  const target = inData ? undefined : targetOf(one);
  const beside = inData ? undefined : textBeside(one, neighbours);
  return [
    ...(title ? [{ name: shortened(title, LONGEST_MARK) }] : []),
    ...own.flatMap((mark) => (mark ? { mark: mark.slice(0, LONGEST_MARK) } : [])),
    ...(target ? [{ target }] : []),
    ...(beside ? [{ mark: `beside ${beside}` }] : []),
  ];
}

/** What its icon set calls it: by a symbol, an attribute, a class or a file. */
function iconNameOf(element: Element): string | undefined {
  const innermostFirst = [element, ...element.querySelectorAll('svg, use, img, i, span')].reverse();
  return innermostFirst
    .flatMap((part) => [
      part.localName === 'use' ? (part.getAttribute('href') ?? part.getAttribute('xlink:href'))?.split('#')[1] : '',
      part.getAttribute('data-icon'),
      iconClassOf(part),
      /([^/]+)\.(?:svg|png|gif)(?:\?|$)/.exec(part.getAttribute('src') ?? '')?.[1],
    ])
    .find((name): name is string => CHOSEN_WORDS.test(name ?? ''));
}

/** As in `octicon-bell`, `fas fa-trash` and `trash icon`. */
function iconClassOf(part: Element): string | undefined {
  const classes = [...part.classList];
  const isDrawn = part.localName === 'svg' || part.localName === 'i';
  const namesIcon = (name: string): boolean => {
    const [set = '', rest] = name.split('-');
    if (/icons?[-_]+[a-z]/.test(name)) return true;
    const isOfSet = (other: string): boolean => other.startsWith(set) && SET_STYLE.test(other.slice(set.length));
    if (rest) return isDrawn && set.length > 1 && classes.some(isOfSet);
    return part.localName === 'i' && name !== 'icon' && classes.includes('icon');
  };
  return classes.find((name) => CHOSEN_WORDS.test(name) && !MODIFIER.test(name) && namesIcon(name));
}

/** A short text that shares a small parent with the control. */
function textBeside({ element, role }: FoundWidget, neighbours: (FoundWidget | undefined)[]): string | undefined {
  const parent = element.parentElement;
  if (!CONTROL_ROLES.has(role) || !parent || parent.localName === 'body' || parent.childElementCount > 3)
    return undefined;
  const words = neighbours.map((other) => {
    if (!other || !parent.contains(other.element)) return '';
    return templateOf((other.role === 'heading' ? other.properties.name : other.properties.text) ?? '');
  });
  return words.find((text) => /\p{L}/u.test(text) && text.length <= LONGEST_MARK);
}
