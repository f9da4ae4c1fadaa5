import type { ElementMatcher } from '../../element-matcher.ts';
import type { Wording } from '../../patterns.ts';
import type { Screen } from './screen.ts';

/** All that guirip knows of one property. To add one, write its file and name it in `all.ts`. */
export type PropertyDefinition<A extends Assert = AssertByMatchers> = (ReadOnWidget | ReadOnScreen) & Handling<A>;

export interface ReadOnWidget {
  /** Which widgets it is read on. */
  aspect: Aspect;
  /** Runs in the page, for each such widget after each step. Gives nothing where the widget has no such value. */
  read(source: Source, page: PageHelpers): string | undefined;
}

/** What depends on the other widgets or on the last step, such as the focus. Exploring takes no notice of it. */
export interface ReadOnScreen {
  aspect: 'screen';
  /** Runs in the page after each step. Gives the elements that have a value; the root stands for the page. */
  read(screen: Screen): [Element, string][];
}

interface Handling<A extends Assert> {
  compare: ComparisonRule;
  /** Where it varies by itself, only the `words` that vary are masked, or the `whole` value. */
  mask: 'words' | 'whole';
  describe: Description;
  assert: A;
  /** Its matchers accept more than the value, such as any text that holds it, so the wrong value is ruled out too. */
  isAssertedLoosely?: true;
}

/**
 * - `words`: what names any widget.
 * - `state`: of controls, and of other widgets that have a role.
 * - `picture`: of controls, images and empty boxes.
 * - `text style`: of widgets that hold text, and of empty boxes.
 * - `control style`: of controls, headings, images and the like.
 * - `layout`: of all widgets.
 */
export type Aspect = 'words' | 'state' | 'picture' | 'text style' | 'control style' | 'layout';

/** What a widget is read from. */
export interface Source {
  element: Element;
  /** The element itself, or the hidden input that it is the label of. */
  control: Element;
  style: CSSStyleDeclaration;
  /** Its own, or what shows through from the elements around it. */
  shown: { background: string; decoration: string };
  holdsText: boolean;
  /** What the element and those inside it add up to. It is still empty while a `text style` is read. */
  content: { role?: string; name?: string; text?: string; picture?: string };
}

/** Elements come from several frames, so `instanceof` does not tell them apart. */
export interface PageHelpers {
  /** The start page's address. */
  home: string;
  isTag<K extends keyof HTMLElementTagNameMap>(element: Element, name: K): element is HTMLElementTagNameMap[K];
  isField(element: Element): element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
  isEditingHost(element: Element): boolean;
  /** An SVG that is larger than an icon. */
  isDrawing(element: Element): boolean;
  /** Of a canvas or a drawing. */
  isBlank(drawing: Element): boolean;
  /** Collapses white space. */
  tidy(text: string): string;
}

/** Of a finding's differences, the one whose rank comes first here gives the finding its summary and its id. */
export const RANKS = [
  'content',
  'presence',
  'state',
  'address',
  'label',
  'order',
  'screen',
  'picture',
  'style',
] as const;

export interface ComparisonRule {
  /** Whether it is compared where the config names no properties. */
  byDefault: boolean;
  rank: (typeof RANKS)[number];
  /** Whether a test can go on after a difference. An output is a page, a canvas or an effect such as a request. */
  isCosmetic: boolean | 'except on outputs';
  /** Its numbers are quantities, to which `compare.tolerance` applies. */
  hasQuantities?: true;
  /** Where not all unlike values are a difference. A widget with no value has the empty text. */
  differs?(golden: string, candidate: string): boolean;
  /** A value holds only at that of another property, whose change may explain its own. */
  holdsAt?: { property: string; isExplained(golden: string | undefined, candidate: string | undefined): boolean };
  /** It is compared only with a file that was made with the same fonts. */
  dependsOnFonts?: true;
  /** A widget's id is made from it. */
  isInId?: true;
}

export interface ValueChange {
  widget: string;
  property: string;
  expected?: string;
  actual?: string;
}

export interface Description {
  sentence(change: ValueChange): string;
  /** What it means that a widget has no value. */
  undeclared?: string;
}

/** A spec holds a build to the golden value by matchers, by the `count` of like widgets, or by a `hash` of what is drawn. */
export type Assert = AssertByMatchers | 'count' | 'hash';

/** All of the matchers must pass. */
export type AssertByMatchers = (expected: Expected) => ElementMatcher[];

/** The golden value, and the element that is to have it. */
export interface Expected {
  value: Wording;
  /** The first part of the value, which is all of it unless some is masked. */
  text: string;
  /** The candidate's value, where there is one. */
  wrong?: string;
  tag: string;
  attributes: Record<string, string>;
  /** Absent where no live build showed the widget. `ownStyle` is without what shows through. */
  facts?: { text: string; takesText: boolean; ownStyle: Source['shown'] };
}
