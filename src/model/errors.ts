export type ErrorCode =
  | 'bad-option'
  | 'bad-config'
  | 'bad-file'
  | 'bad-target'
  | 'bad-login'
  | 'server-state'
  | 'no-browser'
  | 'no-events'
  | 'too-large'
  | 'not-enough-tested';

/** A job that could not be done. The message names the cause and the next step, and needs no stack. */
export class GuiripError extends Error {
  override readonly name = 'GuiripError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export type KeyPath = readonly PropertyKey[];

/** Makes the error for what is wrong at a key. */
export type Refuse = (problem: string, at: KeyPath) => Error;

/** Catches a missing or damaged file, for a caller that is about to write it anew. */
export function unlessDamaged(error: unknown): undefined {
  if (error instanceof GuiripError && error.code === 'bad-file') return undefined;
  throw error;
}
