import { uniqBy } from 'es-toolkit/array';
import type { SourceFile, SourceRange } from '../../model/mutant.ts';
import { type InstrumentedScript, type InstrumentOptions, instrument } from '../instrument.ts';
import { placesIn } from '../places.ts';
import type { Mode } from '../runtime/protocol.ts';
import { choose, type LeftOutReason, type Selection } from './choice.ts';
import { applyEdits, scanDocument } from './html.ts';
import { pathOf } from './paths.ts';
import type { ServedScript } from './source-map.ts';

export type PreparedScript =
  | (InstrumentedScript & { path: string /** All that its places are in. */; files: SourceFile[] })
  | { status: 'unparsable'; path: string; message: string; place: SourceRange }
  | { status: 'left-out'; path: string; reason: LeftOutReason };

export interface PreparedDocument {
  /** Its inline scripts, in order. */
  scripts: PreparedScript[];
  /** The text to serve, given the mode for each script's id. It is needed even where no script is inline. */
  htmlFor(modeOf: (script: string) => Mode): string;
}

/** Where a script's text stands in the response that holds it. */
interface Setting extends Omit<InstrumentOptions, 'locate'> {
  file: SourceFile;
  placeOf(start: number, end: number): SourceRange;
}

async function prepare(script: ServedScript, setting: Setting, selection: Selection): Promise<PreparedScript> {
  const { file, placeOf, name, kind } = setting;
  const { path } = file;
  const choice = await choose(script, placeOf, selection);
  if (typeof choice === 'string') return { status: 'left-out', path, reason: choice };
  const result = instrument(script.text, { name, kind, locate: choice.locate });
  if (result.status === 'unparsable')
    return { status: 'unparsable', path, message: result.message, place: placeOf(result.offset, result.offset) };
  const used = new Set([...result.mutants, ...result.statements, ...result.decisions].map(({ place }) => place.file));
  const files = uniqBy([...choice.originals, file], (source) => source.path);
  return { ...result, path, files: files.filter((source) => used.has(source.path)) };
}

/** Instruments a script that is served on its own. Unless that is its status, it is to be served as it is. */
export function prepareScript(script: ServedScript, selection: Selection): Promise<PreparedScript> {
  const file = { path: pathOf(script.url, selection.origin), text: script.text };
  return prepare(script, { name: file.path, file, placeOf: placesIn(file) }, selection);
}

/** Instruments a page's inline scripts, and takes off the hashes that changed scripts would not match. */
export async function prepareDocument({ url, text }: ServedScript, selection: Selection): Promise<PreparedDocument> {
  const { scripts, edits } = scanDocument(text);
  // The file goes into reports, and a page may hold anything of its user's.
  const blanked = text.replace(/[^\r\n\u2028\u2029]/g, ' ');
  const onlyScripts = applyEdits(
    blanked,
    scripts.map(({ start, end }) => ({ start, end, text: text.slice(start, end) })),
  );
  const file = { path: pathOf(url, selection.origin), text: onlyScripts };
  const placeInFile = placesIn(file);
  const inline = await Promise.all(
    scripts.map(async ({ start, end, kind }, index) => {
      const placeOf = (from: number, to: number): SourceRange => placeInFile(start + from, start + to);
      const setting = { name: `${file.path}#${index}`, kind, file, placeOf };
      return { start, end, script: await prepare({ url, text: text.slice(start, end) }, setting, selection) };
    }),
  );
  return {
    scripts: inline.map(({ script }) => script),
    htmlFor: (modeOf) =>
      applyEdits(text, [
        ...edits,
        ...inline.flatMap(({ start, end, script }) =>
          script.status === 'instrumented' ? [{ start, end, text: script.codeFor(modeOf(script.id)) }] : [],
        ),
      ]),
  };
}
