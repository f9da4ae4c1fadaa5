import type { Step } from './action.ts';
import type { Crash, Property, Widget } from './state.ts';

/** What a page tells of an element, beyond its widget. */
export interface Facts {
  tag: string;
  /** All of its text, that of the widgets within it too. */
  text: string;
  attributes: Record<string, string>;
  /** Whether it is in a closed shadow root, where Playwright does not look. */
  isShut: boolean;
  isFocused: boolean;
  takesText: boolean;
  field: 'picked' | 'empty' | 'filled';
  /** Its own background colour and text decoration, without what shows through. */
  ownStyle: { background: string; decoration: string };
  /** Where in it the pointer must land, if its middle will not do. */
  position?: { x: number; y: number };
  size: { width: number; height: number };
}

/** How a spec finds a widget. */
export interface Located {
  /** The source of a Playwright locator, from after `page.`. */
  source: string;
  /** 0 is the tab's own window, and its popups follow. */
  window: number;
  /** How many elements it matches. */
  count: number;
  /** Absent where no live build showed the widget. */
  facts?: Facts;
}

/** A text as the parts that stay the same from run to run. Anything may stand between two of them. */
export type Wording = string[];

/** Something that holds on the golden build after a step. */
export type Expectation =
  | { of: 'count'; at: Located; count: number }
  | { of: 'order'; at: Located; before: Located }
  | { of: 'picture'; at: Located; hash: string; isGolden: boolean }
  | { of: 'property'; at: Located; property: Property; value: Wording; wrong?: string }
  | { of: 'page'; window: number; property: 'name' | 'url'; value: Wording }
  | { of: 'effect'; role: Widget['role']; name: Wording; text?: Wording }
  | { of: 'no effect'; role: Widget['role']; name: Wording; beyond: number }
  | { of: 'no crash'; kind: Crash['kind']; message?: Wording };

export interface Upload {
  name: string;
  type: string;
  /** A character for each byte. */
  bytes: string;
}

/** The load, or a step, with all that a spec needs to repeat and judge it. */
export interface Move {
  step?: Step;
  at?: Located;
  onto?: Located;
  /** How many windows are open after it, the tab's own included. */
  windows: number;
  opensDialog: boolean;
  /** What it gave to a file chooser. */
  upload?: Upload;
  /** The requests that it sends, where their replies must be in before it is judged. */
  awaits: Wording[];
  /** It is judged by what stays as it was, so no change on the page tells when to judge it. */
  changesNothing: boolean;
  expectations: Expectation[];
}

/** A test in the terms of a Playwright spec. The first move is the load. */
export type Transcript = Move[];
