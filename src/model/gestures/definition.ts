import type { Performance } from './input.ts';
import type { Offer, PageClues, WidgetClues, WindowClues } from './offer.ts';
import type { PageSpec, WidgetSpec } from './spec.ts';

/** Where a gesture can be aimed. */
interface GestureScope<Clues, Spec> {
  /** The ways in which it is on offer now, or none. */
  offers(clues: Clues): Offer[];
  /** The Playwright calls that repeat it in a spec, each without `await`. */
  spec(context: Spec): string[];
}

interface Scopes {
  onWidget: GestureScope<WidgetClues, WidgetSpec>;
  onPage: GestureScope<PageClues, PageSpec>;
  /** For the browser's own controls, of which the page knows nothing. */
  onWindow: GestureScope<WindowClues, PageSpec>;
}

type AtLeastOne<T> = Partial<T> & { [Key in keyof T]: Pick<T, Key> }[keyof T];

/** All that guirip knows of one gesture. It is bundled into the page too, so it imports only from the model. */
export type GestureDefinition = AtLeastOne<Scopes> & {
  /** Offers are listed from the lowest rank up. Of two with the same effect, the ripper keeps the first. */
  rank: number;
  /** After `clicks` and `drags` the pointer leaves the page. After `hovers` it stays. */
  pointer: 'unused' | 'clicks' | 'drags' | 'hovers';
  /** The DOM events whose listeners `listenerFor` looks for, as React spells them after `on`. */
  domEvents?: readonly string[];
  /** Its value is a sample that changes from step to step, and so is no part of the event's id. */
  hasSampleValue?: true;
  /** For how many milliseconds the step runs the page's long timers too. It lets in the messages that came unasked. */
  passesTime?(value: string): number;
  /** It is there to be compared: it is tried early and once, and never becomes an event that rows combine. */
  isCheck?: true;
  /** It does what this gesture does too, so it is excluded with it. */
  includes?: 'click' | 'type';
  /** It is out of reach on a device with no touch screen. */
  needsTouch?: true;
  /** The source of a function that its calls in a spec use. */
  specHelper?: string;
  /** Its label. Stored event ids are made of these words, so they must never change. */
  words(widget: string, value: string): string;
  /** Does it with real input. Gives the reason, such as "has no such option", where no user could. */
  perform(performance: Performance): Promise<void> | Promise<string | undefined>;
};
