import type { Source } from '../../model/properties/shared/definition.ts';
import type { Changes } from '../changes/tracker.ts';
import type { PageSettings } from '../protocol.ts';
import { drawnChildren, isElement, isTag } from '../tree.ts';
import { type Ancestry, ancestryOf } from './ancestry.ts';
import { type Branch, type FoundWidget, type Inherited, inheritedOr, isUnchanged, joined, TOP } from './branch.ts';
import { generatedText, givenName, hintedName, tidy, wrapperName } from './names.ts';
import { isDrawing, pictureOf, styledPicture } from './pictures.ts';
import { type Properties, readersFor } from './properties.ts';
import {
  CONTROL_ROLES,
  DISPLAY_ROLES,
  hiddenInputOf,
  isEditingHost,
  isField,
  NAMED_BY_CONTENT,
  roleOf,
} from './roles.ts';
import { flowOf, hidesItsContent, isSelfContained, scrolls } from './visibility.ts';
import { isBeyondTracking, sizeWatchOf, watchesOf } from './watches.ts';

const NOT_DRAWN = new Set(['head', 'script', 'style', 'template', 'noscript', 'defs']);
const OPAQUE = new Set(['select', 'textarea', 'canvas', 'video', 'audio', 'progress', 'meter']);
const NO_CONTENT: Source['content'] = {};
const ICON_GLYPH = /[\ue000-\uf8ff]/;

/** A widget that takes in the text and the pictures drawn inside it. */
interface Collector {
  /** A control takes all; a run of text takes only what flows on in its line. */
  takesAll: boolean;
  text: string;
  /** What names it: its text, and the names of its pictures. */
  words: string;
  pictures: string[];
  look: string;
}

/**
 * Finds what is drawn, in reading order. Listeners play no part: moving one changes nothing a user sees. With the
 * `changes` since the `last` walk, it takes over each branch that has none.
 */
export function walk(settings: PageSettings, last?: Branch, changes?: Changes): Branch {
  const ignored = settings.ignoreRegions.join(',');
  const read = readersFor(settings);

  function visit(element: Element, outer: Inherited, collector: Collector | undefined, before?: Branch): Branch {
    if (before && changes && !collector && isUnchanged(before, outer, changes)) return before;
    const isCollected = collector !== undefined;
    const branch: Branch = {
      element,
      outer,
      isCollected,
      isSelfContained: false,
      branches: [],
      widgets: [],
      watches: [],
    };
    fill(branch, collector, changes?.restyled.has(element) === false ? before : undefined);
    branch.widgets = joined(branch.widget ? [branch.widget] : [], branch.branches, ({ widgets }) => widgets);
    if (outer.isTracked) branch.watches = joined(branch.watches, branch.branches, ({ watches }) => watches);
    return branch;
  }

  function fill(branch: Branch, collector: Collector | undefined, before: Branch | undefined): void {
    const { element } = branch;
    const { ancestry: outer, content, isTracked } = branch.outer;
    if (isTag(element, 'br')) addText(collector, ' ');
    if (NOT_DRAWN.has(element.localName) || isTag(element, 'br') || (ignored && element.matches(ignored))) return;
    const style = getComputedStyle(element);
    const flow = flowOf(style);
    if (isTracked) {
      const stateOf = (control: Element): unknown[] =>
        Object.values(read.state({ element, control, style, shown: outer, holdsText: false, content: NO_CONTENT }, {}));
      branch.watches = watchesOf({ element, style, flow, stateOf, home: settings.home });
      branch.isSelfContained = isSelfContained(style, flow);
    }
    if (hidesItsContent(element, style, flow)) return;

    const control = hiddenInputOf(element) ?? element;
    const role = roleOf(control);
    const inner = inheritedOr(before?.inner, {
      ancestry: ancestryOf(element, role, style, outer),
      content: content || isEditingHost(element),
      isTracked: isTracked && !isBeyondTracking(element),
    });
    branch.inner = inner;
    branch.role = role;
    const { ancestry } = inner;
    const children = childrenToVisit(element);
    const visible = style.visibility === 'visible';
    const inline = flow.display === 'inline' || flow.display === 'contents';
    const isControl = CONTROL_ROLES.has(role ?? '');
    const isContainer = ancestry.container?.element === element;
    const joins =
      collector && !isControl && !isContainer && (collector.takesAll || (inline && !role)) ? collector : undefined;

    const visitChildren = (into: Collector | undefined): void => {
      const earlier = before && new Map(before.branches.map((one) => [one.element, one]));
      for (const child of children) {
        if (isElement(child)) branch.branches.push(visit(child, inner, into, earlier?.get(child)));
        else if (visible && child.nodeType === Node.TEXT_NODE) addText(into, child.nodeValue ?? '');
      }
    };

    if (!inline) addText(collector, ' ');
    if (joins?.takesAll) {
      if (visible) collectPicture(joins, element, style, children.length === 0);
      visitChildren(joins);
      if (!inline) addText(collector, ' ');
      return;
    }
    if (!visible) {
      visitChildren(joins);
      return;
    }

    const hasText = children.some((child) => child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim());
    const takesAll = (isControl && !isEditingHost(element)) || role === 'heading';
    const namedRole = isControl || DISPLAY_ROLES.has(role ?? '') ? role : undefined;
    const source: Source = {
      element,
      control: namedRole ? control : element,
      style,
      shown: ancestry,
      holdsText: hasText || takesAll,
      content: NO_CONTENT,
    };
    const looks = source.holdsText ? read['text style'](source, {}) : undefined;
    const own: Collector | undefined = looks && {
      takesAll,
      text: '',
      words: '',
      pictures: [],
      look: Object.values(looks).join(),
    };
    visitChildren(own ?? joins);
    if (own) addText(joins, own.text);

    const base = { element, control, ancestry, content, plain: false, scrolls: scrolls(element, style, flow) };
    const text = tidy(own?.text ?? '');
    const properties: Properties = {};
    if (namedRole) {
      source.content = namedContent(source, namedRole, own);
      read.words(source, properties);
      read.state(source, properties);
      read.picture(source, properties);
      read['control style'](source, Object.assign(properties, looks));
      branch.widget = { ...base, role: namedRole, properties };
    } else if (text) {
      source.content = { role: 'text', text };
      read.words(source, properties);
      if (role) read.state(source, properties);
      Object.assign(properties, looks);
      branch.widget = { ...base, role: 'text', properties, plain: joins?.look === own?.look };
    } else if (role && isContainer) {
      source.content = { role, name: givenName(element) || undefined };
      branch.widget = { ...base, role, properties: read.words(source, properties), plain: role !== 'dialog' };
    } else if (children.every((child) => !isElement(child)) && !isTag(element, 'body')) {
      branch.widget = emptyBox(base, source, outer);
      if (isTracked) branch.watches = [...branch.watches, sizeWatchOf(element)];
    } else if (base.scrolls || flow.position === 'fixed') {
      branch.widget = { ...base, role: 'box', properties, plain: true };
    }
    if (branch.widget) read.layout(source, branch.widget.properties);
  }

  function collectPicture(collector: Collector, element: Element, style: CSSStyleDeclaration, empty: boolean): void {
    const picture =
      pictureOf(element, settings.home) ??
      (empty ? (styledPicture(style, settings.home) ?? generatedText(element)) : '');
    if (!picture) return;
    collector.pictures.push(picture);
    collector.words += ` ${givenName(element)} `;
  }

  function namedContent(
    { element, control, style }: Source,
    role: string,
    own: Collector | undefined,
  ): Source['content'] {
    const text = tidy(own?.text ?? '');
    const generated = text || isField(element) ? '' : generatedText(element);
    const glyph = ICON_GLYPH.test(generated);
    const fromContent = NAMED_BY_CONTENT.has(role) ? tidy(own?.words ?? '') : '';
    const name =
      (role === 'image' && wrapperName(element)) ||
      givenName(control) ||
      fromContent ||
      hintedName(control) ||
      (glyph ? '' : generated);
    const pictures = [
      pictureOf(element, settings.home) ?? styledPicture(style, settings.home),
      glyph && generated,
      ...(own?.pictures ?? []),
    ];
    return {
      role,
      name: name || undefined,
      text: text && text !== name ? text : undefined,
      picture: pictures.filter(Boolean).join(', ') || undefined,
    };
  }

  /** An empty element is a widget if it shows something, as a swatch or an icon does. Else it is only a target. */
  function emptyBox(
    base: Omit<FoundWidget, 'role' | 'properties'>,
    source: Source,
    outer: Ancestry,
  ): FoundWidget | undefined {
    const { element, ancestry } = base;
    const { width, height } = element.getBoundingClientRect();
    // A glyph in a line of no height is a twin for one that has a height. It is plain, since stored states lack it.
    if (width === 0 || (height === 0 && !ICON_GLYPH.test(generatedText(element)))) return undefined;
    const picture = styledPicture(source.style, settings.home) ?? (generatedText(element) || undefined);
    const painted = ancestry.background !== outer.background;
    const content = { role: 'box', name: givenName(element) || hintedName(element) || undefined, picture };
    const empty = { ...source, holdsText: false, content };
    const properties = read.words(empty, {});
    read.picture(empty, properties);
    read['text style'](empty, properties);
    return { ...base, role: 'box', properties, plain: height === 0 || (!picture && !painted) };
  }

  return visit(document.documentElement, changes ? TOP.tracked : TOP.untracked, undefined, last);
}

function childrenToVisit(element: Element): Node[] {
  if (OPAQUE.has(element.localName)) return [];
  if (isTag(element, 'details') && !element.open) return [...element.querySelectorAll(':scope > summary')];
  if (element.localName === 'svg' && !isDrawing(element)) return [];
  return drawnChildren(element);
}

function addText(collector: Collector | undefined, text: string): void {
  if (!collector) return;
  collector.text += text;
  collector.words += text;
}
