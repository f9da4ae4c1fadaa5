/** A `script` is one whose functions differ and could not be probed, such as a worker's. */
export const CHANGE_KINDS = ['function', 'script', 'style', 'reply'] as const;

/** Something in which the candidate differs from the golden build. */
export interface CodeChange {
  kind: (typeof CHANGE_KINDS)[number];
  /** A function's name or a rule's selector, where it has one. */
  name?: string;
  /** The source file where a map tells of one, and else the address that was served. */
  file: string;
  line?: number;
  column?: number;
}

export interface ChangeCoverage extends CodeChange {
  /** Whether a test ran the function, showed an element that the rule matches, or got the reply. */
  ran: boolean;
}

/** A change as the golden build has it, for the search to steer by. Numbers are those of probes. */
export interface ChangeTarget {
  /** Absent for a reply. */
  probe?: number;
  /** Those at a function's changed statements. */
  sites: number[];
  /** Those at the statements that the candidate has in their place. */
  newSites: number[];
  /** Those of the functions that are made beside the change. Its effect may show only once they have run. */
  handlers?: number[];
  /** How close each function is, from 0 to 1. The changed one has 1. */
  near: Map<number, number>;
  /** How likely each phrase is to name a widget that leads to it, from 0 to 1. */
  hints: Map<string, number>;
  /** For a style rule, the media queries around it. */
  media?: string[];
}

/** A style rule's probe. It counts as run while an element matches. */
export interface SelectorProbe {
  probe: number;
  selector: string;
  media: string[];
}

/** Which events ran which functions in earlier runs. It only orders tests. */
export interface CodeMap {
  /** The keys of the scripts that the last of those runs knew. */
  scripts: string[];
  events: { id: string; widget?: string; leadsTo?: string; path: string[] }[];
  /** By a function's key, the indexes of the first few events that ran it. */
  functions: Record<string, number[]>;
}

/** The global array in which probes mark that they have run. It has a short name, since each probe holds that twice. */
export const PROBE_MARKS = '_guirip$';

/** Its length. Code past so many functions has no probes. */
export const MOST_PROBES = 2 ** 19;

/** The words of a label or an identifier in lower case, without a plural's ending. */
export function wordsOf(text: string): string[] {
  return (text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/\p{L}{2,}/gu) ?? []).map((word) =>
    word.toLowerCase().replace(/(?<=\w{3})s$/, ''),
  );
}
