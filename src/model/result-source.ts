export const SOURCE_KINDS = ['log', 'file', 'command'] as const;

export type SourceKind = (typeof SOURCE_KINDS)[number];

/** How values are taken from a source's text. With none of these, the whole text is the value. */
export interface Picker {
  pattern?: string;
  json?: string;
  column?: string;
  /** By column, the field whose value it must hold. */
  where?: Record<string, string>;
}

/** Where an output is read that the page does not show. It comes from the config alone, and no file stores it. */
export interface ResultSource extends Picker {
  /** The output's name. */
  label: string;
  kind: SourceKind;
  /** The path or the command line: one for all builds, or one by each build's address. */
  at: string | Record<string, string>;
  cwd: string;
  /** How long after its reply the server may write the value. */
  withinMs: number;
  /** How long a command may run. */
  timeoutMs: number;
}

const PLACE = 'outside the page: ';

/** The place of its differences, and the key of its value in an observation. */
export function placeOfSource({ kind, label }: ResultSource): string {
  return `${PLACE}${kind} ${label}`;
}

export function isOutsidePage({ place }: { place: string }): boolean {
  return place.startsWith(PLACE);
}
