import type { ProbePoint } from '../instrument/probe-points.ts';

/** A variable, whatever a minifier has called it. */
export interface Binding {
  name: string;
  owner: CodeFunction;
  /** For an import, the name that the other module exports it by. */
  imported?: string;
}

/** What ties two places in the code together: a variable, or a text that is a property's name, a global or a string. */
export type Term = Binding | string;

/** A node of the syntax tree, in a spelling that no choice of names or quotes changes. */
export interface CodeToken {
  /** Empty for a variable. */
  text: string;
  offset: number;
  term?: Term;
  isString: boolean;
  /** The variable, property or first argument under whose name this code is kept, as `save` is for `save: () => …`. */
  holder?: CodeToken;
  /** The innermost statement or branch. */
  point?: ProbePoint;
  owner: CodeFunction;
  /** Its place among the owner's tokens. */
  index: number;
}

/** A function, or the top level of a script. */
export interface CodeFunction {
  script: Outline;
  /** Its own. A nested function is one token. */
  tokens: CodeToken[];
  /** That token in the function around it. */
  token?: CodeToken;
  entry: ProbePoint;
  start: number;
  /** A hash of its tokens, with variables numbered in their order. */
  shape: string;
}

/** What the comparison needs of a script. */
export interface Outline {
  /** In the order in which they begin. */
  functions: CodeFunction[];
  mentions: Map<Term, CodeToken[]>;
  /** The addresses of the modules that it imports, as written. */
  imports: string[];
}

/** The name of a function where minifiers keep it: as a property or a command. */
export function labelOf({ token }: CodeFunction): string {
  const term = token?.holder?.term;
  return typeof term === 'string' ? term : '';
}

export function nameOfTerm(term: Term | undefined): string | undefined {
  return typeof term === 'object' ? term.name : term;
}
