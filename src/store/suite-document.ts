import { type Document, isAlias, isScalar, type Node, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';
import { nameOfAction } from '../model/action.ts';
import { GESTURE_NAMES } from '../model/gestures/index.ts';
import { shortHash } from '../model/hash.ts';
import type { Row, Suite } from '../model/suite.ts';
import { StoredFile } from './stored-file.ts';
import { newSuiteDocument, SUITE_COMMENT, suiteSchema } from './suite.ts';

/** A suite that starts with this comment was stored by 0.1.0, whose generated rows have no mark. */
const UNMARKED_COMMENT = 'One test a line. The steps that enable and reach each event are added while recording.';
const VERBS = new Set(GESTURE_NAMES.map((gesture) => firstWord(nameOfAction({ gesture }))));

interface SuiteEntry {
  node: Node;
  row: Row;
}

/**
 * A suite's YAML, changed in place so that the user's rows and comments stay. A generated row ends in a comment with
 * its hash. Once it is edited or commented on, it is the user's.
 */
export class SuiteDocument {
  private constructor(
    private readonly file: StoredFile,
    private readonly document: Document,
    private entries: SuiteEntry[],
  ) {
    // The parser gives the comment above the first row to the list.
    const [{ commentBefore }, first] = [this.list, entries[0]?.node];
    if (!commentBefore || !first) return;
    first.commentBefore = joined(commentBefore, first.commentBefore);
    this.list.commentBefore = undefined;
  }

  static empty(path: string): SuiteDocument {
    const file = new StoredFile(path, 'suite');
    return new SuiteDocument(file, newSuiteDocument(file, { rows: [] }), []);
  }

  static async open(path: string): Promise<SuiteDocument> {
    const file = new StoredFile(path, 'suite');
    const { document, value } = await file.openYaml(suiteSchema);
    const rows = document.get('rows', true);
    if (isScalar(rows)) {
      // Its comments go below the list: above a generated row, they would make that the user's.
      const comment = joined(rows.commentBefore, rows.comment);
      document.set('rows', Object.assign(document.createNode([]), { comment }));
    }
    const { items } = document.get('rows') as YAMLSeq<Node>;
    return new SuiteDocument(
      file,
      document,
      items.map((node, index) => ({ node, row: value.rows[index] ?? [] })),
    );
  }

  get rows(): Row[] {
    return this.entries.map(({ row }) => row);
  }

  get userRows(): Row[] {
    return this.entries.filter((entry) => !this.isGenerated(entry)).map(({ row }) => row);
  }

  /** Its generated rows are told only by their look, so a user's row may be taken for one. */
  get isUnmarked(): boolean {
    return this.document.commentBefore?.includes(UNMARKED_COMMENT) === true;
  }

  /** The user's rows come first, so that a short budget reaches them. */
  replaceGenerated({ criterion, strength, rows }: Suite): void {
    this.entries = this.entries.filter((entry) => !this.isGenerated(entry));
    const had = new Set(this.rows.map((row) => JSON.stringify(row)));
    this.append(
      rows.filter((row) => !had.has(JSON.stringify(row))),
      true,
    );
    this.document.commentBefore &&= this.document.commentBefore.replace(UNMARKED_COMMENT, SUITE_COMMENT);
    this.setKey('criterion', criterion);
    this.setKey('strength', strength);
  }

  /** Rows that are added to a hand-written suite count as hand-written. */
  add(rows: readonly Row[]): void {
    this.append(rows, this.entries.some(isMarked));
  }

  /** `renamed` gives an item's new text, or nothing to take it out. A row that is left empty goes, but for its comments. */
  rename(renamed: (item: string) => string | undefined): void {
    this.entries = this.entries.flatMap((entry): SuiteEntry[] => {
      const items = entry.row.map(renamed);
      if (items.every((item, index) => item === entry.row[index])) return [entry];
      const row = items.filter((item) => item !== undefined);
      const node = isAlias(entry.node) ? this.writtenOut(entry.node, entry.row) : entry.node;
      if (isMarked(entry)) node.comment = markOf(row);
      this.setItems(node as YAMLSeq<Node>, items);
      return row.length > 0 || hasUserComment({ node, row }) ? [{ node, row }] : [];
    });
  }

  async save(): Promise<void> {
    this.list.items = this.entries.map(({ node }) => node);
    await this.file.writeYaml(this.document);
  }

  private get list(): YAMLSeq<Node> {
    return this.document.get('rows') as YAMLSeq<Node>;
  }

  private isGenerated(entry: SuiteEntry): boolean {
    if (hasUserComment(entry) || isReferenced(entry.node)) return false;
    if (!this.isUnmarked) return isMarked(entry);
    return entry.row.every((item) => VERBS.has(firstWord(item)));
  }

  private append(rows: readonly Row[], marked: boolean): void {
    for (const row of rows) {
      const node = this.document.createNode(row, { flow: true });
      if (marked) node.comment = markOf(row);
      this.entries.push({ node, row });
    }
    if (rows.length === 0) return;
    // One test a line, also where the file was written between brackets.
    this.list.flow = false;
    (this.document.contents as YAMLMap).flow = false;
  }

  private setItems(row: YAMLSeq<Node>, items: readonly (string | undefined)[]): void {
    row.items = row.items.flatMap((old, index): Node[] => {
      const item = items[index];
      if (item === undefined) {
        row.commentBefore = joined(row.commentBefore, old.commentBefore, old.comment);
        return [];
      }
      const node = isScalar(old) ? old : this.writtenOut(old, item);
      return [Object.assign(node, { value: item })];
    });
  }

  private writtenOut({ comment, commentBefore, spaceBefore }: Node, value: Row | string): Node {
    return Object.assign(this.document.createNode(value, { flow: true }), { comment, commentBefore, spaceBefore });
  }

  private setKey(key: string, value: string | number | undefined): void {
    const { items } = this.document.contents as YAMLMap<Scalar, Node>;
    const pair = items.find((item) => item.key.value === key);
    const rowsAt = items.findIndex((item) => item.key.value === 'rows');
    if (pair && value !== undefined) this.document.set(key, value);
    else if (value !== undefined) items.splice(rowsAt, 0, this.document.createPair<Scalar, Node>(key, value));
    else if (pair) {
      const { key: rows } = items[rowsAt] ?? pair;
      rows.commentBefore = joined(
        pair.key.commentBefore,
        pair.value?.commentBefore,
        pair.value?.comment,
        rows.commentBefore,
      );
      this.document.delete(key);
    }
  }
}

function markOf(row: Row): string {
  return ` generated ${shortHash(JSON.stringify(row))}`;
}

function isMarked({ node, row }: SuiteEntry): boolean {
  return node.comment?.trimEnd() === markOf(row);
}

function hasUserComment(entry: SuiteEntry): boolean {
  const { node } = entry;
  return Boolean(
    node.commentBefore ||
      (node.comment && !isMarked(entry)) ||
      itemsOf(node).some((item) => item.comment || item.commentBefore),
  );
}

/** Whether an alias may stand for the row or an item of it. */
function isReferenced(node: Node): boolean {
  return [node, ...itemsOf(node)].some((part) => !isAlias(part) && part.anchor);
}

function itemsOf(node: Node): Node[] {
  return isAlias(node) ? [] : (node as YAMLSeq<Node>).items;
}

function joined(...comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n') || undefined;
}

function firstWord(text: string): string | undefined {
  return text.split(' ', 1)[0];
}
