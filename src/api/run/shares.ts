/** For `check` and `record`. */
export const DEFAULT_BUDGET = '5m';

/** Shares of the time that is left. */
export const SHARES = {
  /** For a rip before a given suite or criterion. */
  rip: 0.35,
  /** For the walks before the default plan. */
  map: 0.7,
  /** For beginning tests, so that the last can still be judged. */
  check: 0.85,
  record: 0.95,
  /** After a check, for learning the masks that a replay of its recording needs. */
  noise: 0.5,
};
