import type { Device } from '../device.ts';
import type { Typing } from '../stored-settings.ts';
export interface Point {
  x: number;
  y: number;
}

export interface ClickOptions {
  button?: 'left' | 'middle' | 'right';
  clicks?: number;
  /** The pointer leaves the page after the click unless this is set. */
  stay?: boolean;
}

/** On a touch screen, a plain click is a tap and a hold is a finger's. */
export interface Mouse {
  readonly hasTouch: boolean;
  click(point: Point, options?: ClickOptions): Promise<void>;
  move(point: Point): Promise<void>;
  /** Presses, and moves a part of the way. `pause` is awaited before each move, to let the page keep up. */
  beginDrag(from: Point, toward: Point, pause: () => Promise<unknown>): Promise<void>;
  /** Moves the rest of the way, and lets go. The pointer leaves afterwards. */
  endDrag(from: Point, to: Point, pause: () => Promise<unknown>): Promise<void>;
  /** Keeps the button down until `pause` ends. */
  hold(point: Point, pause: () => Promise<unknown>): Promise<void>;
  /** With a finger. `pause` is awaited between moves. */
  swipe(from: Point, to: Point, pause: () => Promise<unknown>): Promise<void>;
  wheel(point: Point, pixelsDown: number): Promise<void>;
  /** Moves the pointer off the page. */
  leave(): Promise<void>;
}

export interface Keyboard {
  /** A key or a chord, as Playwright spells it. */
  press(key: string): Promise<void>;
  /** Presses a key for each character. */
  type(characters: readonly string[]): Promise<void>;
  /** Inserts the text with no key events. */
  insert(text: string): Promise<void>;
  selectAll(): Promise<void>;
}

/** The browser's own controls. The step waits for the navigations that they begin. */
export interface Navigation {
  /** Gives the browser's error where no page came. */
  goTo(url: string): Promise<string | undefined>;
  reload(): Promise<void>;
  /** False if there is no page to go back to. */
  back(): Promise<boolean>;
  /** False if the window is no popup. */
  closePopup(): Promise<boolean>;
}

/** `picked` is a field whose value comes from a picker that the browser draws outside the page. */
export type FieldKind = 'picked' | 'empty' | 'filled';

/** The widget that a step acts on, or the page where it has none. */
export interface LiveTarget {
  /** Where the pointer hits it. */
  point: Point;
  field: FieldKind;
  /** Fields are clicked into, as users do. Anything else would act on a click, so it gets the focus as by Tab. */
  focus(): Promise<void>;
  /** Gives it the focus with no click, and brings it into view. */
  enter(): Promise<void>;
  /** Notes where Tab has put the focus. Gives whether that is where it began. */
  noteTabStop(isBackward: boolean): Promise<boolean>;
  /** Sets a value as the browser's own picker would. False if there is no such option. */
  pick(value: string): Promise<boolean>;
  scrollToEnd(): Promise<void>;
  /** Where the pointer hits the step's `onto` widget. Nothing if the step has none. */
  dropPoint(): Promise<Point | 'out of reach' | undefined>;
  /** Scrolls to that widget first. Nothing if it is out of reach even then. */
  scrollToDropPoint(): Promise<Point | undefined>;
}

/** What a gesture is performed with. */
export interface Performance {
  value: string;
  stay: boolean;
  typing: Typing;
  target: LiveTarget;
  mouse: Mouse;
  keyboard: Keyboard;
  navigation: Navigation;
  /** The full address of a path on the build under test. */
  urlOf(path: string): string;
  /** Lets the page catch up in mid-gesture. */
  runTimers(): Promise<void>;
  /** The browser scrolls in its next frame. */
  awaitFrame(): Promise<void>;
  releaseReplies(): Promise<void>;
  /** Holds until the test ends. */
  emulate(device: Device): Promise<void>;
}
