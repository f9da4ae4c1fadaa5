/** For `check` and `record`. */
export const DEFAULT_BUDGET = '5m';

/**
 * Shares of the time that is left: for a rip before a given suite or criterion; for the walks before the default plan;
 * for beginning tests, so that the last can be judged; and after a
 * check, for making its recording fit to replay.
 */
export const SHARES = { rip: 0.35, map: 0.7, check: 0.85, record: 0.95, polish: 0.5 };
