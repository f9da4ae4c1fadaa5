import type { Block, FieldInput } from '../fields.ts';

/** One way to perform a gesture. The fields are those of `Action` and `AvailableAction`. */
export interface Offer {
  value?: string;
  onto?: string;
  stay?: true;
  speculative?: true;
  formRole?: 'fills' | 'submits';
  input?: FieldInput<Block>;
  /** In place of the gesture's own. */
  rank?: number;
}

/** `own`: something listens on the widget, or on a small wrapper that it stands for. */
export type ListenerEvidence = 'own' | 'delegated' | undefined;

/** A gesture, as far as its listeners go. */
export interface Heard {
  domEvents?: readonly string[];
}

/** What the page agent can tell of a widget. */
export interface WidgetClues {
  readonly role: string;
  /** A `picker` is a range or a colour input. A `label` only passes its click on to its field. */
  readonly kind: 'select' | 'picker' | 'text field' | 'label' | 'other';
  readonly isControl: boolean;
  /** False for fields and frames, and for a container, which is reached through what it holds. */
  readonly takesPointer: boolean;
  readonly scrolls: boolean;
  listenerFor(gesture: Heard): ListenerEvidence;
  /** Whether it is the one to act on for the nearest element that listens, however much that holds. */
  speaksForListener(gesture: Heard): boolean;
  hasCursor(cursors: RegExp): boolean;
  /** Whether a style rule shows something while it is hovered. */
  opensOnHover(): boolean;
  /** Whether something close around it reacts when the pointer leaves. */
  isInHoverZone(): boolean;

  /** Whether it is an `input`, a `select` or a `textarea`. */
  isNativeField(): boolean;
  isRichText(): boolean;
  isTextArea(): boolean;
  /** Whether a form that is to be sent still needs something from it. */
  isUnfilled(): boolean;
  submitsForm(): boolean;
  /** A value that the field accepts. */
  sampleValue(): string;
  /** The classes of values that typing can give it. */
  typedInput(): FieldInput<Block> | undefined;
  /** The classes of values that a click can give it. */
  clickedInput(): FieldInput<Block> | undefined;
  /** A sample of a select's options. */
  options(): { label: string; fillsForm: boolean; input: FieldInput<Block> }[];

  isFocusable(): boolean;
  /** Whether it is the first control that Tab reaches in its dialog, in its page's own content, or in the page. */
  isFirstTabStop(): boolean;
  isInDialog(): boolean;
  /** Whether it is the first of its role in its menu, list or the like. */
  isFirstItem(): boolean;
  /** What a field that has a caret holds. */
  editableText(): string;
  accessKeys(): string[];
  /** The keys that the code of its own listeners compares with. */
  heardKeys(): string[];

  isDraggable(): boolean;
  isDrawing(): boolean;
  isInRow(): boolean;
  /** The ids of the drop zones that it is not in, and then that of its next like sibling. */
  dropTargets(): string[];
}

/** What the page agent can tell of the page as a whole. */
export interface PageClues {
  /** The shortcuts that the page tells its users of. */
  declaredKeys(): string[];
  /** The keys that the code of the page's listeners compares with. */
  heardKeys(): string[];
  canScrollDown(): boolean;
  hasLongTimers(): boolean;
}

/** What is known of the newest window. */
export interface WindowClues {
  isPopup: boolean;
  canGoBack: boolean;
  /** The config's other start pages. */
  entries: readonly string[];
}
