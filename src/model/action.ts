import type { Disruption } from './fate.ts';
import type { Block, FieldInput } from './fields.ts';
import { GESTURES, type Gesture } from './gestures/index.ts';
import type { WidgetIdentity } from './identity.ts';

/** A gesture on a widget, or on the page where there is none. */
export interface Action {
  gesture: Gesture;
  widget?: string;
  /** The text typed, the key pressed, the option selected or the address visited. */
  value?: string;
  /** The widget that a drag ends on. Without one, a drag is a stroke of the pointer. */
  onto?: string;
  /** Native dialogs are accepted unless this is set. */
  dismiss?: true;
  /** The pointer leaves after a click unless this is set, for menus that close behind it. */
  stay?: true;
}

/** Stands for the start page's load where an event is asked for. */
export const LOAD = '';

/** One performance of an event. */
export interface Step extends Action {
  event: string;
  /** Which of the repeated rows, where it is not the first. */
  nth?: number;
  label: string;
  /** It had no effect on the golden build, so a build that lacks its widget may pass it over. */
  optional?: true;
  disruption?: Disruption;
  /** The plainer step to try instead: with the field's base value, or with no disruption. */
  base?: Omit<Step, 'base'>;
  /** In a row of the user's table: the label of its field, and the value as the table has it. */
  gives?: [string, string];
  /** It sends such a row, whose expected results are then checked. By label, what the fields held before the row. */
  expects?: Record<string, string>;
}

export type WindowKind = 'page' | 'dialog' | 'menu' | 'popup';

/** An action that the page shows now. */
export interface AvailableAction {
  action: Action;
  /** That of the action's widget. */
  identity?: WidgetIdentity;
  /** What format version 1 calls its widgets, where that differs. Each of its rows may have had an id of its own. */
  formerly?: Pick<Action, 'widget' | 'onto'>[];
  /** `open` can be performed. The others are there, but disabled or under something else. */
  access: 'open' | 'disabled' | 'covered';
  /** The repeated rows on which it can be performed: the first few, the first of each kind, and the last. */
  rows: number[];
  /** Where they hold different controls, the kind of each. */
  rowKinds?: string[];
  /** Whether the last of those rows must be scrolled to. */
  scrollsToLastRow?: true;
  /** The page that holds it, as a path with its ids blanked. Absent for what all pages share. */
  route?: string;
  /** For a link, the route that it leads to. It does the same on whichever page it stands. */
  leadsTo?: string;
  /** The dialog or menu that holds it. */
  container?: { kind: WindowKind; name: string };
  /** Shared by like siblings. */
  family: string;
  /** Nothing says that it does anything: it is an event only if it has an effect. */
  speculative?: true;

  /** It says that it opens a menu, a panel or a tab. */
  opens?: true;
  /** What the page puts forward is `high`: it sends its form, searches its list, or has a colour of its own. What is in the footer, or does not look like a control, is `low`. */
  emphasis?: 'high' | 'low';
  /** Shared by the fields that are filled in together and what submits them. */
  form?: string;
  /** `fills` gives a field the value it lacks; `submits` sends the form. */
  formRole?: 'fills' | 'submits';
  input?: FieldInput<Block>;
  /** Why it must not be performed. */
  skip?: string;
}

/** The action in words. */
export function describeAction({ gesture, widget = '', value = '', onto, dismiss, stay }: Action): string {
  const endings = [onto && ` onto ${onto}`, dismiss && ' and dismiss the dialog', stay && ' and stay on it'];
  return GESTURES[gesture].words(widget, value) + endings.filter(Boolean).join('');
}

/** Names the event. What is typed varies from test to test, so it is no part of the name. */
export function nameOfAction(action: Action): string {
  return describeAction(GESTURES[action.gesture].hasSampleValue ? { ...action, value: undefined } : action);
}

/** Equal for steps that do the same. */
export function keyOfStep(step: Step | undefined): string | undefined {
  return step && JSON.stringify([step.event, step.value, step.nth ?? 0]);
}

export function stepsInWords(steps: readonly Step[]): string {
  return steps.map(({ label }) => label).join(', ') || 'load the page';
}

/** What follows a widget's name in a label, where it is in one of several like rows. */
export function rowInWords(nth = 0): string {
  return nth > 0 ? ` (number ${nth + 1})` : '';
}

/** The path that a visit goes to. */
export function visitedBy(action: Pick<Action, 'gesture' | 'value'> | undefined): string | undefined {
  return action?.gesture === 'visit' ? action.value : undefined;
}
