const GONE =
  /closed|destroyed|navigated|detached|crashed|Cannot find context|Not attached|Invalid InterceptionId|Promise was collected/i;

/** For a call that the page may outrun by navigating or closing. Any other failure is thrown. */
export function unlessGone(error: unknown): undefined {
  if (error instanceof Error && GONE.test(error.message)) return undefined;
  throw error;
}

/** For a reply's body, which the browser keeps only for a while. */
export function unlessEvicted(error: unknown): undefined {
  return error instanceof Error &&
    /No resource|No data found|not cached|unavailable|evicted|not available/.test(error.message)
    ? undefined
    : unlessGone(error);
}
