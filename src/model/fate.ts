/** `held` replies come at the next `release`. An `unanswered` request is never sent on, for the rest of the test. */
export const FATES = ['held', 'unanswered', 'server error', 'lost connection'] as const;

export type Fate = (typeof FATES)[number];

/** What becomes of a step's calls to one endpoint. */
export interface Disruption {
  /** One of them as the golden build sent it: its method and its address. */
  request: string;
  fate: Fate;
}
