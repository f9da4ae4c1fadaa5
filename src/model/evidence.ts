import type { SpecPlan } from './spec-plan.ts';
import type { Widget } from './state.ts';

/** In CSS pixels, from the picture's top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A screenshot, and where the widgets that differ stand in it. */
export interface Shot {
  /** A WebP image in Base64. */
  image: string;
  width: number;
  height: number;
  boxes: Box[];
}

/** What both builds looked like after a finding's last step. A build that is not live, or has hung, gives none. */
export interface Shots {
  golden?: Shot;
  candidate?: Shot;
}

/** How far a finding's cause shows. */
export interface Reach {
  /** The families of places, each with a property, in which it was seen. */
  spots: string[];
  /** Whether what differs later in a test may be its knock-on. */
  knocksOn: boolean;
  /** The widgets that it lists as unexpected, as they were, so that an approval takes in no others. */
  added?: Widget[];
}

/** What the reports and `approve` need of a finding, beside the finding itself. */
export interface Evidence {
  shots: Shots;
  specPlan: SpecPlan;
  /** A Playwright trace of the candidate, as a zip file. */
  trace?: Uint8Array;
  reach: Reach;
}
