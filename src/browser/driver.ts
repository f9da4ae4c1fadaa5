import type { Page } from 'playwright';
import type { Keyboard, Mouse, Navigation } from '../model/gestures/input.ts';

export interface Size {
  width: number;
  height: number;
}

export interface LoadedFile {
  url: string;
  content: string;
}

/** Holds a step open while the browser is busy with something, for no longer than its patience. */
export interface WorkTracker {
  hold(key: unknown, patienceMs: number): void;
  release(key: unknown): void;
}

/** Is held from `window.open` until the popup is there. */
export const POPUP_EXPECTED = 'popup';

/** One tab or popup. */
export interface WindowDriver {
  readonly page: Page;
  /** What intercepted requests call its top frame. */
  readonly frameId: string;
  readonly mouse: Mouse;
  readonly keyboard: Keyboard;
  readonly navigation: Navigation;
  canGoBack(): Promise<boolean>;
  forgetHistory(): Promise<void>;
  /** Awaits an expression in the top frame. Gives nothing if the document went away first. */
  evaluate(
    expression: string,
    options?: { asUser: boolean },
  ): Promise<{ value: unknown } | { error: string } | undefined>;
  /** Resolves when the page's main thread is free. */
  ping(): Promise<void>;
  /** Removes all cookies, and all that these origins have stored. */
  wipe(origins: readonly string[], options: { httpCache: boolean }): Promise<void>;
  /** The viewport, or with `size` so much of the page from its top, as WebP in base64. */
  screenshot(size?: Size): Promise<string | undefined>;
  /** The markup, scripts and styles of the document, as they were served. */
  sources(): Promise<LoadedFile[]>;
  /** Saves the cost of painting. The page is still laid out whole and takes input anywhere, and cannot tell. */
  stopPainting(viewport: Size): Promise<void>;
}
