import type { PROBES } from './probes.ts';

export type Argument = string | number | boolean | RegExp | string[] | Record<string, boolean>;

type MatcherName =
  | `toBe${'' | 'Checked' | 'Disabled' | 'Enabled' | 'GreaterThan' | 'Hidden' | 'LessThan' | 'Visible'}`
  | `toHave${'AccessibleName' | 'Attribute' | 'Count' | 'CSS' | 'JSProperty' | 'Text' | 'Title' | 'URL' | 'Value'}`
  | 'toContainText'
  | 'toMatch';

/** A call of Playwright's `expect` on an element, as data. */
export interface ElementMatcher {
  /** A selector that leads from the subject to the element that is meant. */
  relative?: string;
  /** Reads a value from the element, which is then matched in its place. `anyDrawn` is given all that are found. */
  probe?: [name: keyof typeof PROBES | 'anyDrawn', argument?: string];
  not?: boolean;
  call: [name: MatcherName, ...args: Argument[]];
}
