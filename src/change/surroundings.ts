import TinyQueue from 'tinyqueue';
import { wordsOf } from '../model/change.ts';
import type { ChangedFunction } from './functions.ts';
import { type CodeFunction, type CodeToken, nameOfTerm, type Outline, type Term } from './outline.ts';

/** What is left of the closeness at each kind of step away from a change. */
const KEPT = {
  mention: 0.85,
  holder: 0.95,
  handler: 0.7,
  outerFunction: 0.5,
  neighbour: 0.4,
  sharedTerm: 0.45,
  ownString: 0.45,
  name: 0.7,
};

const LEAST_CLOSENESS = 0.08;

/** A term with more mentions ties nothing together. */
const MOST_MENTIONS = 60;

/** A string is a hint within so many tokens, and worth half at a quarter of that. */
const REACH = 28;

/** A function with more strings or inner functions sets up a whole app. */
const MOST_OWN = { strings: 60, functions: 20 };

const MOST_TOKENS = 40;
const LONGEST_HINT = 8;
const NEIGHBOURS = 2;

export interface Surroundings {
  near: Map<CodeFunction, number>;
  hints: Map<string, number>;
}

type Neighbour = { closeness: number } & ({ code: CodeFunction } | { term: Term });

/**
 * Finds the code that is close to a change, and the strings there that may name widgets. It follows names from where
 * they are defined to where they are mentioned: from a function to its callers, and from a command to its menu item.
 */
export class SurroundingsSearch implements Surroundings {
  readonly near = new Map<CodeFunction, number>();
  readonly hints = new Map<string, number>();
  private readonly terms = new Set<Term>();
  private readonly queue = new TinyQueue<Neighbour>([], (a, b) => b.closeness - a.closeness);

  constructor(private readonly scripts: readonly Outline[]) {}

  fromFunction(changed: ChangedFunction): this {
    const { code, tokens, otherTokens } = changed;
    this.queue.push({ code, closeness: 1 });
    for (const handler of handlersBeside(changed)) this.queue.push({ code: handler, closeness: KEPT.handler });
    const siblings = code.script.functions.filter(({ token }) => token?.owner === code.token?.owner);
    const index = siblings.indexOf(code);
    for (const sibling of siblings.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1))
      this.queue.push({ code: sibling, closeness: KEPT.neighbour });
    // The properties that a change reads and writes often have the names of the controls that set them.
    for (const { term } of [...tokens.slice(0, MOST_TOKENS), ...otherTokens.slice(0, MOST_TOKENS)])
      if (typeof term === 'string') this.hint(term, KEPT.name);
    for (const token of tokens.slice(0, MOST_TOKENS)) {
      this.visitToken(token, 1);
      // Others that use what the change uses may write what it reads, or read what it writes.
      for (const { term, point } of around(token))
        if (term && point === token.point) this.queue.push({ term, closeness: KEPT.sharedTerm });
    }
    return this;
  }

  fromTerms(terms: readonly string[]): this {
    for (const term of terms) this.queue.push({ term, closeness: 1 });
    return this;
  }

  /** Ends after so many functions. */
  run(most: number): this {
    for (let node = this.queue.pop(); node && this.near.size < most; node = this.queue.pop()) {
      if (node.closeness < LEAST_CLOSENESS) break;
      if ('code' in node) this.visitFunction(node.code, node.closeness);
      else this.visitTerm(node.term, node.closeness);
    }
    return this;
  }

  hint(text: string, weight: number): void {
    const words = wordsOf(text);
    const phrase = words.join(' ');
    if (phrase.length > 2 && words.length <= LONGEST_HINT && weight > (this.hints.get(phrase) ?? LEAST_CLOSENESS))
      this.hints.set(phrase, weight);
  }

  private visitFunction(code: CodeFunction, closeness: number): void {
    if (this.near.has(code)) return;
    this.near.set(code, closeness);
    if (!setsUpApp(code))
      for (const { text, isString } of code.tokens) if (isString) this.hint(text, closeness * KEPT.ownString);
    const { token } = code;
    if (!token) return;
    this.visitToken(token, closeness, KEPT.outerFunction);
  }

  private visitTerm(term: Term, closeness: number): void {
    if (this.terms.has(term)) return;
    this.terms.add(term);
    const scripts = typeof term === 'string' ? this.scripts : [term.owner.script];
    const mentions = scripts.map((script) => script.mentions.get(term) ?? []);
    const count = mentions.reduce((sum, { length }) => sum + length, 0);
    if (count > MOST_MENTIONS) return;
    this.hint(nameOfTerm(term) ?? '', closeness * KEPT.name);
    const each = (closeness * KEPT.mention) / Math.max(1, (count - 1) / 3) ** 0.5;
    for (const token of mentions.flat()) this.visitToken(token, each);
  }

  private visitToken(token: CodeToken, closeness: number, keptByOwner = 1): void {
    for (const other of around(token)) {
      const share = (other.point === token.point ? 1 : 0.5) / (1 + Math.abs(other.index - token.index) / (REACH / 2));
      if (other.isString) this.hint(other.text, closeness * share);
    }
    // The top level runs with every load, and is next to everything.
    if (token.owner.token) this.queue.push({ code: token.owner, closeness: closeness * keptByOwner });
    const term = token.holder?.term;
    if (term) this.queue.push({ term, closeness: closeness * KEPT.holder });
  }
}

/**
 * The functions that a changed statement makes right beside its change, as a component does for its buttons.
 * One of them may draw a row, and make that row's handlers.
 */
export function handlersBeside({ code, tokens }: ChangedFunction): CodeFunction[] {
  const beside = new Set(
    tokens.slice(0, MOST_TOKENS).flatMap((token) => around(token).filter(({ point }) => point === token.point)),
  );
  const { functions } = code.script;
  const made = code.token ? functions.filter(({ token }) => token && beside.has(token)) : [];
  const small = new Set(made.filter((one) => !setsUpApp(one)));
  return [...made, ...functions.filter(({ token }) => token && small.has(token.owner))];
}

function setsUpApp({ tokens }: CodeFunction): boolean {
  const [strings, inner] = [
    tokens.filter(({ isString }) => isString),
    tokens.filter(({ text }) => text === 'function'),
  ];
  return strings.length > MOST_OWN.strings || inner.length > MOST_OWN.functions;
}

function around({ owner, index }: CodeToken): CodeToken[] {
  return index < 0 ? [] : owner.tokens.slice(Math.max(0, index - REACH), index + REACH + 1);
}
