import type { FieldKind, Point } from './input.ts';

/** What a gesture's calls in a spec are written with. All strings are source code. */
interface SpecContext {
  /** The step's value, as a string literal. */
  value: string;
  /** An object literal of the fields that are defined, or nothing if none is. */
  options(fields: Record<string, string | number | boolean | undefined>): string;
}

export interface PageSpec extends SpecContext {
  /** The variable that holds the page. */
  page: string;
  /** The step's value as an address, relative to the spec's `baseURL`. */
  address: string;
  /** The step's value as it is, and not as source code. */
  rawValue: string;
}

export interface WidgetSpec extends SpecContext {
  locator: string;
  /** The locator of the widget that a drag ends on. */
  onto?: string;
  /** Where in the widget the pointer must land, if its middle will not do. */
  position?: string;
  /** For how long to try, where the widget may stay disabled or covered. */
  timeout?: number;
  /** Whether the test is on a touch screen by now. */
  hasTouch: boolean;
  /** How the widget was found before the step. */
  facts?: {
    attributes: Record<string, string>;
    isFocused: boolean;
    takesText: boolean;
    field: FieldKind;
    position?: Point;
    size: { width: number; height: number };
  };
}
