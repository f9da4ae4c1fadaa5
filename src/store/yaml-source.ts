import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Pair,
  parseDocument,
  type Scalar,
  visit,
} from 'yaml';
import type { KeyPath } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';
import { withoutFence } from './pasted.ts';
import { checkAliases } from './yaml-aliases.ts';

const SYNTAX_ADVICE = 'check the indentation, and put a text with signs such as : * > ! or # in quotes';

/** A YAML text that can tell on which line a key stands. */
export class YamlSource {
  private readonly lines = new LineCounter();
  readonly document: Document;

  /** In the `failsafe` schema every scalar is text. */
  constructor(
    text: string,
    schema: 'core' | 'failsafe' = 'core',
    private readonly mostRepeated = LIMITS.aliasedEntries,
  ) {
    // The parser takes a lone CR for no line break, so a first comment would swallow the file.
    // Text that is pasted from a web page has no-break spaces, in its indentation too.
    const plain = withoutFence(text)
      .replace(/\r\n?/g, '\n')
      .replace(/^[ \u00a0]*(-[ \u00a0])?(\w+:\u00a0)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
    this.document = parseDocument(plain, {
      lineCounter: this.lines,
      prettyErrors: false,
      logLevel: 'error',
      schema,
    });
    // An unknown tag is only warned of, and the text `!x` would be read as empty.
    if (schema === 'failsafe') this.document.errors.push(...this.document.warnings);
  }

  /** Whether it has YAML's closing line, `...`. */
  get closed(): boolean {
    return this.document.directives?.docEnd === true;
  }

  /** Under this key, what looks like a number or a truth value stays the text that was written. */
  keepAsText(path: KeyPath): void {
    this.changeScalars(path, ({ value, source }) => (value === null ? value : source));
  }

  /** Under this key, a letter and its accent become one character (NFC), however the editor saved them. */
  compose(path: KeyPath): void {
    this.changeScalars(path, ({ value }) => (typeof value === 'string' ? value.normalize() : value));
  }

  private changeScalars(path: KeyPath, change: (scalar: Scalar) => unknown): void {
    const node = this.document.getIn(path, true);
    if (!isNode(node)) return;
    visit(node, {
      Scalar(_, scalar): void {
        scalar.value = change(scalar);
      },
    });
  }

  value(
    refuse: (problem: string, line?: number) => Error,
    reviver?: (key: unknown, value: unknown) => unknown,
  ): unknown {
    const [error] = this.document.errors;
    const lineAt = (offset = 0): number => this.lines.linePos(offset).line;
    if (error) throw refuse(`it is not valid YAML (${error.message}); ${SYNTAX_ADVICE}`, lineAt(error.pos[0]));
    checkAliases(this.document.contents, this.mostRepeated, (problem, at) => refuse(problem, lineAt(at.range?.[0])));
    // The parser's own limit counts how often an anchor is used, which a model does thousands of times.
    return this.document.toJS({ maxAliasCount: -1, reviver });
  }

  /** The line of the key, or of as much of its path as is there. */
  lineOf(path: KeyPath): number {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const key of path) {
      const pairs = isMap(node) ? node.items : [];
      const pair =
        pairs.find((item) => keyOf(item) === key) ?? pairs.find((item) => keyOf(item)?.toLowerCase() === key);
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return this.lines.linePos(offset).line;
  }
}

function keyOf({ key }: Pair): string | undefined {
  return isScalar(key) ? `${key.value}` : undefined;
}

export function atLine(path: string, line: number | undefined): string {
  return line === undefined ? path : `${path}:${line}`;
}
