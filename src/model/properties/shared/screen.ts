/** What a user would complain of. `doubtful` is on the edge of such a fault, or could not be looked at. */
export type LayoutFault =
  | { kind: 'cut off by' | 'covered by' | 'overlapping'; other: string }
  | {
      kind:
        | 'off the screen'
        | 'cut short'
        | 'blank'
        | 'scrolling sideways'
        | 'unable to scroll'
        | 'zoomed out'
        | 'doubtful';
    };

/** What a scrolling pane, or the page, has in view. */
export interface PaneView {
  position: 'start' | 'middle' | 'end';
  /** What brought it there in this step. The `browser` scrolls to the focus, and to where a page was left. */
  movedBy?: 'app' | 'browser';
  /** Its widgets, counted from 1. */
  first: number;
  last: number;
  total: number;
}

/** Where a pane's widgets begin or end. A virtual list draws only the rows near its view, and keeps room for the others. */
export interface DrawnEdge {
  side: 'first' | 'last';
  /** For how many more of its widgets. Infinite from a whole view's worth on. */
  room: number;
}

/** In characters. */
export interface Caret {
  start: number;
  end: number;
  length: number;
}

/** The property of an element that holds its number in a round of Tab. */
export const TAB_STOP = 'guiripTabStop';

export interface TabStop {
  /** From 1. */
  number: number;
  /** Whether it follows the stop before it in reading order. */
  isInOrder: boolean;
}

/** What the page agent can tell once it knows all widgets. Each is worked out only when asked for. */
export interface Screen {
  root: Element;
  layoutFaults(): [Element, LayoutFault][];
  panes(): [Element, PaneView][];
  drawnEdges(): [Element, DrawnEdge][];
  /** The widget that has the focus, and the option that it names as active. */
  focused(): Element[];
  /** Nothing where a click has placed it, since that depends on the text's width. */
  caret(): [Element, Caret] | undefined;
  /** Where the step went through the page with Tab. A control with no stop was passed over. */
  tabStops(): [Element, TabStop | undefined][];
  copiedText(): string | undefined;
}
