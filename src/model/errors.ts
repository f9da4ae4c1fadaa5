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
