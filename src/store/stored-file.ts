import { Document, Scalar, type ToStringOptions, visit } from 'yaml';
import { z } from 'zod';
import { GuiripError } from '../model/errors.ts';
import { readText, systemReason, writeAtomically } from './disk.ts';
import { validate } from './validate.ts';
import { atLine, YamlSource } from './yaml-source.ts';

const WRITTEN_BY = {
  model: 'guirip rip',
  suite: 'guirip generate',
  recording: 'guirip record',
  snapshot: 'guirip snapshot',
  result: 'guirip check',
  progress: 'guirip check',
  digests: 'guirip check',
  'code-map': 'guirip check',
  approvals: 'guirip approve',
  shard: 'guirip <command> --shard',
};

/** Version 2 only adds keys, so one schema reads both. The other kinds are at version 1. */
const NEWEST: Partial<Record<keyof typeof WRITTEN_BY, number>> = { model: 2, recording: 2, snapshot: 2, result: 2 };

/** From version 2 on, these hold the settings that they were made with. */
const WITH_SETTINGS: readonly (keyof typeof WRITTEN_BY)[] = ['recording', 'snapshot'];

const YAML_STYLE: ToStringOptions = { lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false };

const headerSchema = z.looseObject({ format: z.string().startsWith('guirip-') });
const versionSchema = z.object({ version: z.int().min(1) });

/** What all stored files share: the header, and errors that name the file and the way out. */
export class StoredFile {
  private readonly path: string;
  private readonly kind: keyof typeof WRITTEN_BY;

  constructor(path: string, kind: keyof typeof WRITTEN_BY) {
    this.path = path;
    this.kind = kind;
  }

  get header(): { format: string; version: number } {
    return { format: `guirip-${this.kind}`, version: NEWEST[this.kind] ?? 1 };
  }

  /** What was read from version 1 has no settings, and stays at that version. */
  headerWith<T>(settings: T | undefined): { format: string; version: number; settings?: T } {
    return settings ? { ...this.header, settings } : { ...this.header, version: 1 };
  }

  refuse(problem: string, line?: number): GuiripError {
    const advice = `Run "${WRITTEN_BY[this.kind]}" to write the ${this.kind} anew, or correct the file or its path.`;
    return new GuiripError('bad-file', `${atLine(this.path, line)}: ${problem}. ${advice}`);
  }

  unreadable(error: unknown): GuiripError {
    return this.refuse(`it cannot be read (${systemReason(error)})`);
  }

  /** Checks the header, and gives what stands beside it. */
  body(value: unknown): unknown {
    const { data } = headerSchema.safeParse(value);
    if (!data) throw this.refuse(`it is not a guirip ${this.kind}`);
    const { format, version: _version, ...body } = data;
    if (format !== this.header.format) throw this.refuse(`it is a ${format.replace('-', ' ')}, not a ${this.kind}`);
    const { version } = validate(versionSchema, data, (problem) => this.refuse(problem));
    const newest = this.header.version;
    if (version > newest) {
      throw new GuiripError(
        'bad-file',
        `${this.path} has format version ${version}, and this guirip reads up to version ${newest}. Upgrade guirip, or run "${WRITTEN_BY[this.kind]}" to write it anew.`,
      );
    }
    if (version > 1 && WITH_SETTINGS.includes(this.kind) && !('settings' in body))
      throw this.refuse('it lacks its "settings"');
    return body;
  }

  parseJson(text: string, line?: number): unknown {
    try {
      return JSON.parse(text);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw this.refuse(`it is cut short, damaged or not a guirip ${this.kind}`, line);
    }
  }

  async readJson<T>(schema: z.ZodType<T>): Promise<T> {
    return validate(schema, this.body(this.parseJson(await this.text())), (problem) => this.refuse(problem));
  }

  async readYaml<T>(schema: z.ZodType<T>, mostRepeated?: number): Promise<T> {
    const { source, body } = await this.parseYaml(mostRepeated);
    // Any first part of a YAML list is a YAML list, so only the closing line shows that nothing is lost.
    if (!source.closed)
      throw this.refuse('it lacks its last line, "...", so it may be cut short; if it is whole, add that line');
    return this.validated(schema, source, body);
  }

  /** For changing the file in place. It may lack its closing line, which writing adds. All under `textKey` is text. */
  async openYaml<T>(schema: z.ZodType<T>, textKey?: string): Promise<{ document: Document; value: T }> {
    const { source, body } = await this.parseYaml(undefined, textKey);
    return { document: source.document, value: this.validated(schema, source, body) };
  }

  /** `makeBody` is given the document, to make nodes in a style of their own. */
  newYaml(comment: string, makeBody: (document: Document) => object): Document {
    const document = new Document();
    document.commentBefore = ` ${comment}`;
    document.contents = document.createNode({ ...this.header, ...makeBody(document) }, { anchorPrefix: 'list' });
    return document;
  }

  async writeYaml(document: Document): Promise<void> {
    visit(document, {
      // No other style keeps text with a line break on one line, or a no-break space from being read as a space.
      Scalar(_, node): void {
        if (/[\n\u00a0]/.test(String(node.value))) node.type = Scalar.QUOTE_DOUBLE;
      },
    });
    if (document.directives) document.directives.docEnd = true;
    await writeAtomically(this.path, document.toString(YAML_STYLE));
  }

  private async parseYaml(mostRepeated?: number, textKey?: string): Promise<{ source: YamlSource; body: unknown }> {
    const source = new YamlSource(await this.text(), 'core', mostRepeated);
    if (textKey) source.keepAsText([textKey]);
    return { source, body: this.body(source.value((problem, line) => this.refuse(problem, line))) };
  }

  private validated<T>(schema: z.ZodType<T>, source: YamlSource, body: unknown): T {
    return validate(schema, body, (problem, at) => this.refuse(problem, source.lineOf(at)));
  }

  private async text(): Promise<string> {
    try {
      return await readText(this.path);
    } catch (error) {
      throw this.unreadable(error);
    }
  }
}
