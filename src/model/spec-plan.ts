import type { Step } from './action.ts';
import type { Emulation } from './device.ts';
import type { Wording } from './patterns.ts';
import type { MatchedProperty } from './properties/index.ts';
import type { Crash, EffectRole } from './state.ts';

/** What a page tells of an element, beyond its widget. */
export interface Facts {
  tag: string;
  /** All of its text, that of the widgets within it too. */
  text: string;
  attributes: Record<string, string>;
  /** A CSS selector that leads to it from the nearest ancestor with an id, child by child. */
  path: string;
  /** Whether it is in a closed shadow root, where Playwright does not look. */
  isShut: boolean;
  isFocused: boolean;
  takesText: boolean;
  field: 'picked' | 'empty' | 'filled';
  /** Its own background colour and text decoration, without what shows through. */
  ownStyle: { background: string; decoration: string };
  /** Where in it the pointer must land, if its middle will not do. */
  position?: { x: number; y: number };
  /** A sticky or fixed bar covers it where Playwright would scroll it to. */
  isBehindBar?: true;
  size: { width: number; height: number };
}

/** A method of Playwright's pages and locators, with its arguments. */
export type LocatorCall = [
  method:
    | `getBy${'Role' | 'Label' | 'Placeholder' | 'Title' | 'Text' | 'TestId'}`
    | 'locator'
    | 'filter'
    | 'nth'
    | 'contentFrame',
  ...args: (string | number | Record<string, string | boolean>)[],
];

/** How a spec finds a widget. */
export interface Located {
  /** The source of a Playwright locator, from after `page.`. */
  source: string;
  /** The same as data, to be tried on another build. Absent where no build was live. */
  calls?: LocatorCall[];
  /** 0 is the tab's own window, and its popups follow. */
  window: number;
  /** How many elements it matches. */
  count: number;
  /** Absent where no live build showed the widget. */
  facts?: Facts;
}

/** Something that a page shows. With `isRuledOut`, the value is the candidate's, and must not show. */
export type OfState =
  | { of: 'count'; at: Located; count: number }
  | { of: 'drawn'; at: Located; isDrawn: boolean }
  | { of: 'uncovered'; at: Located }
  | { of: 'option'; at: Located; label: string }
  | { of: 'order'; at: Located; before: Located }
  | { of: 'picture'; at: Located; hash: string; isGolden: boolean }
  | {
      of: 'property';
      at: Located;
      property: MatchedProperty;
      value: Wording;
      wrong?: string;
      isRuledOut?: boolean;
    }
  | { of: 'page'; window: number; property: 'name' | 'url'; value: Wording; isRuledOut?: boolean };

/** Something that a step does, or must not do. `beyond` is how many of the same name come first. */
export type OfEffect =
  | {
      of: 'effect';
      role: EffectRole | 'page';
      name: Wording;
      beyond?: number;
      text?: Wording;
      /** Stands in for a long `text`, where that differs only in the part that is held as a hash. */
      tail?: { from: number; hash: string };
      /** The brief message that comes before this one. */
      follows?: Wording;
    }
  | { of: 'no effect'; role: EffectRole | 'page'; name: Wording; beyond: number }
  | { of: 'no crash'; kind: Crash['kind']; message?: Wording };

/** Something that holds on the golden build after a step. */
export type Expectation = OfState | OfEffect;

export type ExpectationOf<K extends Expectation['of']> = Extract<Expectation, { of: K }>;

export function isOfState(expectation: Expectation): expectation is OfState {
  return 'at' in expectation || expectation.of === 'page';
}

/** The assertions that tell a finding's builds apart. */
export interface Proof {
  /** Empty where none was found. */
  expectations: Expectation[];
  /** The live builds on which they were tried: they passed on the golden one, and failed on the candidate. */
  triedOn: ('golden' | 'candidate')[];
  /** Whether what differs is in a closed shadow root. */
  isShut: boolean;
}

export interface Upload {
  name: string;
  type: string;
  /** A character for each byte. */
  bytes: string;
}

/** The load, or a step, with all that a spec needs to repeat and judge it. */
export interface SpecStep {
  step?: Step;
  at?: Located;
  onto?: Located;
  /** How many windows are open after it, the tab's own included. */
  windows: number;
  opensDialog: boolean;
  /** What it gave to a file chooser. */
  upload?: Upload;
  /** Whether the app has called a file system picker by now. */
  usesFilePickers?: boolean;
  /** On a step that switches to a device. */
  emulation?: Emulation;
  /** The requests that it sends, where their replies must be in before it is judged, or before a held one. */
  awaits: Wording[];
  /** It is a second click, which the golden build does not take while it waits for a reply. */
  mayBeRefused?: true;
  /** How many calls its disruption met on the golden build. */
  disruptedCalls?: number;
  /** What it shows on both builds, by which a spec knows that it is done. */
  expectations: Expectation[];
  /** On the step after which a finding is judged. */
  proof?: Proof;
  /** On the load: the fields of the config's `setup` that were seen to be no password fields. */
  plainFields?: string[];
}

/** A test in the terms of a Playwright spec. The first entry is the load. */
export type SpecPlan = SpecStep[];
