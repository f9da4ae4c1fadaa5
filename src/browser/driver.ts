// What guirip needs of a browser engine beyond Playwright's own API. `chromium/` implements it.
import type { Browser, Page } from '@playwright/test';
import type { Emulation } from '../model/device.ts';
import type { Keyboard, Mouse, Navigation } from '../model/gestures/input.ts';

/** One browser. */
export interface Driver {
  readonly browser: Browser;
  /** From now on, `work` is held while the page or one of its frames navigates. */
  attach(page: Page, work: WorkTracker): Promise<WindowDriver>;
  /** What intercepted requests call the top frame of a page that is not attached. */
  frameIdOf(page: Page): Promise<string>;
  /** Hands these requests of all pages and workers to the handler, in place of the last one, with each redirect's hop. */
  intercept(handler: RequestHandler, types: RequestTypes): Promise<void>;
  /** What the engine's text for a failed request means. Nothing for a failure that guirip does not tell apart. */
  networkFailureOf(errorText: string): NetworkFailure | undefined;
  isAlive(): Promise<boolean>;
  /** Ends the interception, and leaves the browser open. */
  disconnect(): Promise<void>;
}

/** One tab or popup. */
export interface WindowDriver {
  readonly page: Page;
  /** What intercepted requests call its top frame. */
  readonly frameId: string;
  readonly mouse: Mouse;
  readonly keyboard: Keyboard;
  readonly navigation: Navigation;
  /** How many its top frame has begun, those within a document too. */
  readonly navigationCount: number;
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
  /** Is not undone: once it has had a touch screen, Chromium says that the window cannot hover. */
  emulate(device: Emulation): Promise<void>;
  readonly isEmulating: boolean;
}

export type NetworkFailure =
  'unreachable' | 'aborted' | 'bad certificate' | 'bad credentials' | 'error status' | 'redirect loop';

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

/** The key that is held from `window.open` until the popup is there. */
export const POPUP_EXPECTED = 'popup';

export type RequestTypes = 'all' | readonly ('Document' | 'XHR' | 'Fetch' | 'Ping' | 'Script' | 'Other')[];

export interface RequestHandler {
  onRequest(request: InterceptedRequest): Promise<RequestDecision>;
  /** Is called where the decision on the request wanted its reply. */
  onReply(request: InterceptedRequest, reply: InterceptedReply): Promise<RequestDecision>;
}

export interface InterceptedRequest {
  /** The same for a request and its reply. */
  id: string;
  frameId: string;
  /** One of `RequestTypes`, or another where all are intercepted. */
  type: string;
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
  isRedirected?: boolean;
}

export interface InterceptedReply {
  /** Absent if the request failed. */
  status?: number;
  /** With names in lower case. */
  headers: Record<string, string>;
  readBody(): Promise<Buffer>;
}

export interface Answer {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** New `headers` hold for this hop alone, so a redirect takes them to no other origin. */
export type RequestDecision =
  | { kind: 'fail' }
  /** Unlike a failure, which the page takes for cancelled, it is a network error. */
  | { kind: 'disconnect' }
  | { kind: 'answer'; answer: Answer }
  | { kind: 'continue'; headers?: Record<string, string>; wantsReply?: boolean };
