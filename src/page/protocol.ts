import type { Action } from '../model/action.ts';
import type { SelectorProbe } from '../model/change.ts';
import type { Box } from '../model/evidence.ts';
import type { FieldKind, Point } from '../model/gestures/input.ts';
import type { Property } from '../model/properties/index.ts';
import type { Facts, Upload } from '../model/spec-plan.ts';
import type { LongTimers } from '../model/view.ts';
import type { WriteRule } from '../safety/writes.ts';

/** The global under which the agent lives in every top-level page. */
export const AGENT = '__guirip';

export interface PageSettings {
  /** The start page's address, without query or fragment. Addresses are reported relative to it. */
  home: string;
  origin: string;
  /** Where the page's date starts, or null to start at the real one. */
  date: number | null;
  /** Seeds `Math.random` and `crypto`, or null to leave them. */
  seed: number | null;
  ignoreRegions: string[];
  /** Those to read beside the core ones. */
  properties: Property[];
  /** A recording of format version 1 has other ids for widgets, and was made with no file system pickers. */
  replaysVersion1: boolean;
  /** Opens the shadow roots that the app would close, so that Playwright's locators reach into them. */
  opensRoots: boolean;
  /** Keeps the app waiting for a call that has failed, to tell whether it needs the reply. */
  withholdsFailures: boolean;
  /** Where the code has probes: those of style rules. */
  probes?: SelectorProbe[];
  /** Polls and streams that are known not to answer. */
  background: string[];
  /** The other origins that are in scope. */
  origins: string[];
  writes: WriteRule;
  /** What runs before a worker's own code. */
  workerPrelude: string;
  /** What a login left in this origin's storage. Each test begins with it. */
  storage: Record<'localStorage' | 'sessionStorage', Record<string, string>>;
}

export interface SettleRequest {
  actions: boolean;
  /** A resource has arrived, which the page hears of in its next frame. */
  frame: boolean;
  /** Read the page even if it is still loading something. */
  last: boolean;
}

/** A list of JSON values. Each is sent once for each document. */
export interface PackedLines {
  /** Those that are new. */
  lines: string[];
  /** In order: the index of a value among all that were ever sent, or the start and end of a stretch of the last list. */
  parts: (number | [number, number])[];
}

export interface BriefMessage {
  text: string;
  /** It was shown only while something loaded, which a build that loads in another way need not do. */
  isPlaceholder: boolean;
}

/** A frame whose document this agent cannot reach. */
export interface ForeignFrame {
  src: string;
  isShown: boolean;
  /** Whether it takes up more of the page than all else. */
  isMain: boolean;
}

export interface Reading {
  /** Tells a new document, whose indexes start again, from the last. */
  first: boolean;
  widgets: PackedLines;
  actions: PackedLines;
  briefMessages: BriefMessage[];
  draws: number;
  /** A point on the innermost element that counts as hovered, if one does. */
  hovered?: Point;
  /** How many downloads the step asked for. */
  downloads: number;
  /** Whether the step sent a socket message, and the sockets whose messages were blocked. */
  messages: { sent: boolean; blocked: string[] };
  passwordFields: number;
  /** Whether a field is there for a user's name or address. */
  asksWho: boolean;
  /** What the app has put into password fields, and into fields that are named as secret. */
  secrets: string[];
  foreignFrames: ForeignFrame[];
  breakpoints: number[];
  timers: LongTimers;
  /** The keys that the step wrote in the browser's storage. */
  stored: string[];
  /** Those that it read. */
  read: string[];
  /** The probes that the step ran. */
  probes: number[];
  /** What was waited for in vain. */
  unanswered: string[];
}

export interface Target extends Point {
  focused: boolean;
  field: FieldKind;
}

/** Why no user could act on a widget. One that is `gone` has left the page since it was read. */
export type Obstacle = 'covered' | 'under a menu' | 'gone';

/** Where to act, or `scrolled` if the widget had to be brought into view first. */
export type TargetOrObstacle = Target | 'scrolled' | Obstacle;

/** Widgets are named by their index in the last reading. */
export interface Agent {
  /** Starts a step: moves the clock on, and finds where to act. In an `offline` one, no socket sends. */
  begin(action: Pick<Action, 'gesture' | 'value' | 'stay'>, widget?: number, offline?: boolean): TargetOrObstacle;
  /** Where a widget is now, in mid-gesture. */
  aim(widget: number): Target | Obstacle;
  scrollTo(widget: number): void;
  /** Whether the widget has the focus now. A text field is given it only when `forced`: it wants a click. */
  focus(widget: number, forced: boolean): boolean;
  enter(widget: number): void;
  /** Whether the focus has come round. */
  noteTabStop(isBackward: boolean): Promise<boolean>;
  awaitFrame(): Promise<void>;
  /** Lets the page catch up in mid-gesture. */
  runTimers(): Promise<void>;
  /** The browser keeps the reply to this call from the page, so the step is not to wait for it. */
  noteHeldBack(method: string, url: string): void;
  /** Those replies are about to come. */
  expectHeldBack(): void;
  /** Sets a value as the browser's own picker would. False if there is no such option. */
  pick(widget: number, value: string): boolean;
  scrollToEnd(widget?: number): void;
  /** Gives `loading` where the browser must first be asked whether scripts or frames are on their way. */
  settle(request: SettleRequest): Promise<Reading | 'loading' | 'too large'>;
  /** The element of a widget; with `byPointer`, the one that takes its clicks. */
  element(widget: number, byPointer: boolean): Element | undefined;
  facts(widget: number, byPointer: boolean): Facts | undefined;
  takeUpload(): Upload | undefined;
  usesFilePickers(): boolean;
  /** Whether the app waits to read the reply to a call whose failure was withheld. */
  awaitsWithheld(): boolean;
  /** Waits for the page to do something by itself. False if it did not. */
  linger(patienceMs: number): Promise<boolean>;
  /** Brings the first of the `shown` into view, paints over the `redacted`, and gives the boxes of the `shown`. */
  pose(shown: number[], redacted: number[]): Box[];
  /** Wipes what only the page can wipe, and keeps the app from storing anything as it unloads. */
  retire(): void;
  wipeClipboard(wasUsed: boolean): void;
}

/** A window as its own scripts see it. Every frame has one, with its own constructors. */
export type Realm = Window & typeof globalThis;
