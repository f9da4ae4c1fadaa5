import type { AnyNode } from 'acorn';
import { shortHash } from '../model/hash.ts';
import type { CoverageItems, Hit, Mutant } from '../model/mutant.ts';
import { CoverageProbes } from './coverage-probes.ts';
import { Editor } from './editor.ts';
import { boundLoop, closeStatement } from './guards.ts';
import { mutantId } from './hits.ts';
import { MUTATORS } from './mutators/index.ts';
import { type ParseFailure, parseScript, type ScriptKind } from './parse.ts';
import { type Locate, placesIn } from './places.ts';
import { runtimeHandle, withPrelude } from './prelude.ts';
import type { Mode } from './runtime/protocol.ts';
import { childSite, functionAround, type MutationSite } from './site.ts';
import { childrenOf, isDirective } from './syntax.ts';

/** Engines read a long `a + b + …` as a list, but overflow their stack on as many nested calls. */
const DEEPEST = 300;

export interface InstrumentOptions {
  /** Tells scripts with the same text apart. It is also the file of all places, unless `locate` is given. */
  name: string;
  /** By default, whichever parses. */
  kind?: ScriptKind;
  locate?: Locate;
}

export interface InstrumentedScript extends CoverageItems {
  status: 'instrumented';
  id: string;
  mutants: Mutant[];
  /** By a mutant's number: the first statement of the function that it is in. */
  entries: (Hit | undefined)[];
  /** The text to serve. It has the lines of the source, and all that is added is ASCII or copied from there. */
  codeFor(mode: Mode): string;
}

export interface UnparsableScript extends ParseFailure {
  status: 'unparsable';
}

/** Puts all mutants and coverage probes of a script into one text. */
export function instrument(source: string, options: InstrumentOptions): InstrumentedScript | UnparsableScript {
  const parsed = parseScript(source, options.kind);
  if (!('program' in parsed)) return { status: 'unparsable', ...parsed };
  const { program, kind } = parsed;
  const { name, locate = placesIn({ path: name, text: source }) } = options;
  const id = shortHash(`${name}\n${source}`);
  const editor = new Editor(source, runtimeHandle(id, kind));
  const probes = new CoverageProbes(id, editor, locate);
  const mutants: Mutant[] = [];
  const owners: (AnyNode | undefined)[] = [];

  function mutate(site: MutationSite): void {
    const { start, end } = site.node;
    for (const mutator of MUTATORS)
      for (const mutation of mutator(site, source)) {
        const place = locate(start, end);
        if (!place) return;
        mutation.place(editor, mutants.length);
        const shared = { script: id, original: source.slice(start, end), offset: start, place };
        for (const [operator, replacement] of mutation.changes) {
          mutants.push({ id: mutantId(id, mutants.length), number: mutants.length, operator, replacement, ...shared });
          owners.push(functionAround(site));
        }
      }
  }

  function visit(site: MutationSite): void {
    probes.enter(site, DEEPEST - site.depth);
    if (site.depth < DEEPEST) for (const [key, child] of childrenOf(site.node)) visit(childSite(site, key, child));
    mutate(site);
    boundLoop(site, editor);
    closeStatement(site, editor);
    probes.leave(site);
  }

  visit({ node: program, key: '', depth: 0, use: 'nothing' });
  const size = Math.max(mutants.length, ...Object.values(probes.counts));
  // Nothing is added before the first statement, so its offset still holds.
  const first = program.body.find((statement) => !isDirective(statement))?.start;
  const codeFor = withPrelude(editor.toString(), first, { script: id, size }, kind);
  const entries = owners.map((owner) => probes.entries.get(owner)?.hit);
  return { status: 'instrumented', id, mutants, entries, ...probes.items, codeFor };
}
