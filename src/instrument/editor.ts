import type { AnyNode } from 'acorn';
import MagicString from 'magic-string';
import type { Runtime } from './runtime/protocol.ts';

/** Offsets in a text. */
export interface Span {
  start: number;
  end: number;
}

type EditorArgument = string | number | boolean;

/** Adds text around nodes and never a line. What is added later goes outside, so children are edited first. */
export class Editor {
  readonly source: string;
  readonly #text: MagicString;
  readonly #runtime: string;

  constructor(source: string, runtime = '') {
    this.source = source;
    this.#text = new MagicString(source);
    this.#runtime = runtime;
  }

  /** The text of a call of the runtime. */
  call(method: keyof Runtime, ...args: EditorArgument[]): string {
    return `${this.#runtime}.${method}(${args.join()})`;
  }

  /** The same, left open for one more argument. */
  openCall(method: keyof Runtime, ...args: EditorArgument[]): string {
    return this.call(method, ...args, '').slice(0, -1);
  }

  before({ start }: Span, text: string): void {
    // As in `return!a`.
    const followsWord = /\w/.test(this.source.charAt(start - 1));
    this.#text.prependRight(start, followsWord ? ` ${text}` : text);
  }

  after(offset: number, text: string): void {
    this.#text.appendLeft(offset, text);
  }

  wrap(node: Span & Partial<Pick<AnyNode, 'type'>>, opening: string, closing: string): void {
    const isSequence = node.type === 'SequenceExpression';
    this.before(node, isSequence ? `${opening}(` : opening);
    this.after(node.end, isSequence ? `)${closing}` : closing);
  }

  /** Makes the expression the last argument of a call of the runtime. */
  passThrough(node: AnyNode, method: keyof Runtime, ...args: EditorArgument[]): void {
    this.wrap(node, this.openCall(method, ...args), ')');
  }

  replaceToken(offset: number, token: string, text: string): void {
    this.#text.update(offset, offset + token.length, text);
  }

  toString(): string {
    return this.#text.toString();
  }
}
