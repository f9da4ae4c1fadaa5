import { parseScript, type ScriptKind } from '../instrument/parse.ts';
import { scanDocument } from '../instrument/scripts/html.ts';
import type { ServedScript } from '../instrument/scripts/source-map.ts';
import { getOrCreate } from '../model/collections.ts';
import type { CodeFunction, Outline } from './outline.ts';
import { outlineOf } from './outliner.ts';
import { keyOfSource, withoutStamps } from './stamps.ts';

/** A larger script would take longer to compare than it could save. */
const LARGEST_SCRIPT = 12_000_000;

export interface CodeFile extends ServedScript {
  kind: 'document' | 'script' | 'style' | 'map';
}

/** A script or a style sheet. An inline one begins at an offset in its file. */
export interface CodeSource {
  key: string;
  text: string;
  file: CodeFile;
  offset: number;
  scriptKind?: ScriptKind;
}

/** Parses each script once, also where both builds have it. */
export class Outlines {
  private readonly byKey = new Map<string, Outline[]>();

  functionsIn(sources: readonly CodeSource[]): CodeFunction[] {
    return sources.flatMap((source) => this.of(source)).flatMap(({ functions }) => functions);
  }

  /** None for a script that does not parse. */
  of({ key, text, file, scriptKind }: CodeSource): Outline[] {
    return getOrCreate(this.byKey, key, () => {
      const parsed = text.length <= LARGEST_SCRIPT && parseScript(text, scriptKind);
      return parsed && 'program' in parsed ? [outlineOf(parsed, new URL(file.url).origin)] : [];
    });
  }
}

/** What is known of one build's code. */
export class BuildCode {
  readonly scripts = new Map<string, CodeSource>();
  readonly styles = new Map<string, CodeSource>();
  readonly maps = new Map<string, string>();

  add(file: CodeFile): void {
    if (file.kind === 'map') this.maps.set(file.url, file.text);
    else if (file.kind !== 'document')
      enter(file.kind === 'script' ? this.scripts : this.styles, file, 0, file.text.length);
    else {
      const { scripts, styles } = scanDocument(file.text);
      for (const { start, end, kind } of scripts) enter(this.scripts, file, start, end, kind);
      for (const { start, end } of styles) enter(this.styles, file, start, end);
    }
  }
}

/** The sources that the other build lacks. */
export function sourcesOnlyIn(
  own: ReadonlyMap<string, CodeSource>,
  others: ReadonlyMap<string, CodeSource>,
): CodeSource[] {
  return [...own.values()].filter(({ key }) => !others.has(key));
}

/** Names a source's file in every build. A page may be any that holds the same inline code. */
export function stablePathOf({ file: { url, kind } }: CodeSource): string {
  const { origin, pathname } = new URL(url);
  return kind === 'document' ? 'inline' : withoutStamps(pathname.replace(/.*\//, ''), origin);
}

function enter(
  sources: Map<string, CodeSource>,
  file: CodeFile,
  start: number,
  end: number,
  scriptKind?: ScriptKind,
): void {
  const text = file.text.slice(start, end);
  const key = keyOfSource(text, file.kind === 'document');
  if (!sources.has(key)) sources.set(key, { key, text, file, offset: start, scriptKind });
}
