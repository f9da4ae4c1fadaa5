import type { Action, WindowKind } from './action.ts';
import type { FieldInput } from './fields.ts';

export const EVENT_KINDS = ['system', 'structural', 'alike', 'terminal'] as const;

export interface GuiEvent extends Action {
  id: string;
  /** What format version 1 calls it, where that differs by more than a query. */
  formerIds?: string[];
  window: string;
  /**
   * A `structural` event only opens or closes something, and is left out of the EIG. An `alike` event is
   * one more of a long run whose first members all had the same effect: it is tested, but not combined.
   * Nor is a `terminal` one, after which nothing more can be done.
   */
  kind: (typeof EVENT_KINDS)[number];
  /** The shortest way found from the start to where the event can be performed. */
  path: string[];
  /** The EFG's edges: what can be performed right after. */
  follows: string[];
  /** What could be performed after the event and not before it. */
  enables: string[];
  /** The reverse. */
  disables: string[];
  /** The places on the page, and the storage, that it was seen to change. */
  changes: string[];
  /** The storage that it was seen to read, and `selection` for the selected text. */
  reads?: string[];
  /** Shared by like siblings. */
  family?: string;
  /** The page that it goes on to, where it does no more than that. */
  leadsTo?: string;
  /** The events that have another effect after it, although it changes none of their places. */
  affects: string[];
  /** What the config says of it. */
  given?: Given;
  /** On how many repeated rows it was seen, where more than one. */
  rows?: number;
  /** Shared, within a window, by the fields that are filled in together and what submits them. */
  form?: string;
  submits?: true;
  input?: FieldInput;
  /** For a field that refused its sample value: the one that it took. If that is empty, its form is sent without it. */
  accepts?: string;
}

export interface Given {
  name?: string;
  /** These run before it, in order, even where it seems enabled without them. */
  needs?: string[];
  /** No test has these after it. */
  disables?: string[];
  /** No test goes on after it. */
  ends?: boolean;
}

/** Events that are combined with each other at high strengths. An event may be in several. */
export interface Group {
  name: string;
  events: string[];
}

export interface GuiWindow {
  name: string;
  kind: WindowKind;
  /** For a page, the routes that show it. */
  routes?: string[];
}

/** The links to one kind of page. */
export interface GuiLink {
  /** The words of the first. */
  name: string;
  /** The name of the page's window, or its route where nobody has been there. */
  to: string;
  events: string[];
}

export interface GuiForm {
  /** The words of its dialog or its own, or else of its button or field. */
  name: string;
  /** The page on which it was first seen. */
  page: string;
  /** The events that send it, its main button first. Those that were never tried may be in no other list. */
  events: string[];
}

export interface SkippedEvent {
  event: string;
  reason: string;
}

/** The event-flow graph of a GUI. */
export interface Model {
  windows: GuiWindow[];
  /** Those that were seen, tried or not. Format version 1 has neither. */
  links?: GuiLink[];
  forms?: GuiForm[];
  /** What can be performed at the start. */
  initial: string[];
  events: GuiEvent[];
  /** The ids of the timing events: another event with a call of its own disrupted, or with a wait for its timer. */
  timing?: string[];
  groups: Group[];
  skipped: SkippedEvent[];
  /** Polls and streams, which no step waits for. */
  background: string[];
}

/** The events by which one rip differs from an earlier one. */
export interface Drift {
  added: string[];
  removed: string[];
}

export interface InteractionEvent {
  id: string;
  /** The structural events that lead to it. */
  reaching: string[];
  /** The events that must have run for it to be there and enabled, in order. */
  needs: string[];
  follows: string[];
}

/** The event-interaction graph: the EFG with its structural events rewritten away. */
export interface InteractionGraph {
  events: InteractionEvent[];
}

/** Stands for the selected text among what events change and read. */
export const SELECTION = 'selection';
