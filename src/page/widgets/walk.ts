import type { Source } from '../../model/properties/shared/definition.ts';
import type { PageSettings } from '../protocol.ts';
import { drawnChildren, isElement, isTag } from '../tree.ts';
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
import { OUTERMOST, type Surroundings, surroundingsOf } from './surroundings.ts';
import { flowOf, hidesItsContent, scrolls } from './visibility.ts';

const NOT_DRAWN = new Set(['head', 'script', 'style', 'template', 'noscript', 'defs']);
const OPAQUE = new Set(['select', 'textarea', 'canvas', 'video', 'audio', 'progress', 'meter']);
const NO_CONTENT: Source['content'] = {};
const ICON_GLYPH = /[\ue000-\uf8ff]/;

/** A widget as the walk finds it, before it has an identity. */
export interface FoundWidget {
  element: Element;
  /** The element itself, or the hidden input that it is the label of. */
  control: Element;
  role: string;
  properties: Properties;
  surroundings: Surroundings;
  plain: boolean;
  scrolls: boolean;
  /** Inside an editable region: it is the user's content, and no control. */
  content: boolean;
}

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

/** Lists what is drawn, in reading order. Listeners play no part: moving one changes nothing a user sees. */
export function walk(settings: PageSettings): FoundWidget[] {
  const found: (FoundWidget | undefined)[] = [];
  const ignored = settings.ignoreRegions.join(',');
  const read = readersFor(settings);

  function visit(element: Element, outer: Surroundings, collector: Collector | undefined, content: boolean): void {
    if (isTag(element, 'br')) addText(collector, ' ');
    if (NOT_DRAWN.has(element.localName) || isTag(element, 'br') || (ignored && element.matches(ignored))) return;
    const style = getComputedStyle(element);
    const flow = flowOf(style);
    if (hidesItsContent(element, style, flow)) return;

    const control = hiddenInputOf(element) ?? element;
    const role = roleOf(control);
    const surroundings = surroundingsOf(element, role, style, outer);
    const children = childrenToVisit(element);
    const visible = style.visibility === 'visible';
    const inline = flow.display === 'inline' || flow.display === 'contents';
    const isControl = CONTROL_ROLES.has(role ?? '');
    const isContainer = surroundings.container?.element === element;
    const joins =
      collector && !isControl && !isContainer && (collector.takesAll || (inline && !role)) ? collector : undefined;

    const visitChildren = (into: Collector | undefined): void => {
      const inContent = content || isEditingHost(element);
      for (const child of children) {
        if (isElement(child)) visit(child, surroundings, into, inContent);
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

    const slot = found.push(undefined) - 1;
    const hasText = children.some((child) => child.nodeType === Node.TEXT_NODE && child.nodeValue?.trim());
    const takesAll = (isControl && !isEditingHost(element)) || role === 'heading';
    const namedRole = isControl || DISPLAY_ROLES.has(role ?? '') ? role : undefined;
    const source: Source = {
      element,
      control: namedRole ? control : element,
      style,
      shown: surroundings,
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

    const base = { element, control, surroundings, content, plain: false, scrolls: scrolls(element, style, flow) };
    const text = tidy(own?.text ?? '');
    const properties: Properties = {};
    if (namedRole) {
      source.content = namedContent(source, namedRole, own);
      read.words(source, properties);
      read.state(source, properties);
      read.picture(source, properties);
      read['control style'](source, Object.assign(properties, looks));
      found[slot] = { ...base, role: namedRole, properties };
    } else if (text) {
      source.content = { role: 'text', text };
      read.words(source, properties);
      if (role) read.state(source, properties);
      Object.assign(properties, looks);
      found[slot] = { ...base, role: 'text', properties, plain: joins?.look === own?.look };
    } else if (role && isContainer) {
      source.content = { role, name: givenName(element) || undefined };
      found[slot] = { ...base, role, properties: read.words(source, properties), plain: role !== 'dialog' };
    } else if (children.every((child) => !isElement(child)) && !isTag(element, 'body')) {
      found[slot] = emptyBox(base, source, outer);
    } else if (base.scrolls || flow.position === 'fixed') {
      found[slot] = { ...base, role: 'box', properties, plain: true };
    }
    const widget = found[slot];
    if (widget) read.layout(source, widget.properties);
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
    outer: Surroundings,
  ): FoundWidget | undefined {
    const { element, surroundings } = base;
    const { width, height } = element.getBoundingClientRect();
    if (width === 0 || height === 0) return undefined;
    const picture = styledPicture(source.style, settings.home) ?? (generatedText(element) || undefined);
    const painted = surroundings.background !== outer.background;
    const content = { role: 'box', name: givenName(element) || hintedName(element) || undefined, picture };
    const empty = { ...source, holdsText: false, content };
    const properties = read.words(empty, {});
    read.picture(empty, properties);
    read['text style'](empty, properties);
    return { ...base, role: 'box', properties, plain: !picture && !painted };
  }

  visit(document.documentElement, OUTERMOST, undefined, false);
  return found.filter((widget) => widget !== undefined);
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
