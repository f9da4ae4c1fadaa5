/** Every step takes this long on the page's clock, so that both builds read the same time at the same step. */
export const STEP_MS = 5000;

/** Timers up to this long belong to the step that set them: debounces do, toasts and idle time-outs do not. */
export const HORIZON_MS = 1500;

export const DAY_MS = 86_400_000;
