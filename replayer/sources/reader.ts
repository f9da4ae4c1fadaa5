/** What a source holds at one moment. */
export interface SourceReading {
  text: string;
  /** Differs once a file has been written again, even with the same text. */
  writtenAt?: number;
}

/** Reads one source of one build, for one step. */
export interface SourceReader extends AsyncDisposable {
  /** The source in words, for errors. */
  readonly name: string;
  /** The first call comes before the step. `isLast` says that no more is waited for. */
  read(isLast: boolean): Promise<SourceReading>;
}

/** The source cannot be read now, and may be in a moment. The message has the cause and the next step. */
export class Unreadable extends Error {
  constructor(
    message: string,
    /** Waiting will not help. */
    readonly isFinal = false,
  ) {
    super(message);
  }
}
