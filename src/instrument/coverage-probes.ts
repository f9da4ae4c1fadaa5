import type { AnyNode, SwitchStatement } from 'acorn';
import type { CoverageItems, Hit, SourceRange } from '../model/mutant.ts';
import { combinationsOf } from './combinations.ts';
import type { Editor } from './editor.ts';
import { hitOf } from './hits.ts';
import type { Locate } from './places.ts';
import { placeProbe, statementPointOf } from './probe-points.ts';
import { functionAround, isDecision, type MutationSite } from './site.ts';
import { is, isConstant, tokenAfter } from './syntax.ts';

type ProbeKind = 'statement' | 'outcome' | 'combination';

/** Writes the probes of statement, decision and modified condition coverage into one script. */
export class CoverageProbes {
  readonly items: CoverageItems = { statements: [], decisions: [] };
  readonly counts: Record<ProbeKind, number> = { statement: 0, outcome: 0, combination: 0 };
  /** The first statement of each function, which every call of it runs. */
  readonly entries = new Map<AnyNode | undefined, { start: number; hit: Hit }>();
  readonly #script: string;
  readonly #editor: Editor;
  readonly #locate: Locate;
  /** A decision is planned on the way down, but written on the way up. */
  readonly #planned = new Map<AnyNode, () => void>();

  constructor(script: string, editor: Editor, locate: Locate) {
    this.#script = script;
    this.#editor = editor;
    this.#locate = locate;
  }

  /** `levels` is how far below the site the walk will go. */
  enter(site: MutationSite, levels: number): void {
    const { node } = site;
    const place = isDecision(site) && !isConstant(node) && this.#locate(node.start, node.end);
    if (!place) return;
    const editor = this.#editor;
    const compound = combinationsOf(node, levels);
    const { outcome, combination } = this.counts;
    this.#addDecision(place, 2, compound?.count ?? 2);
    this.#planned.set(node, () => editor.passThrough(node, 'decide', outcome, combination, !!compound));
    [...(compound?.weights ?? [])].reverse().forEach(([condition, weight], index) => {
      this.#planned.set(condition, () => editor.passThrough(condition, 'weigh', weight, index && editor.call('sum')));
    });
  }

  leave(site: MutationSite): void {
    const { node } = site;
    this.#planned.get(node)?.();
    if (is(node, 'SwitchStatement')) this.#probeSwitch(node);
    this.#probeStatement(site);
  }

  #take(kind: ProbeKind): Hit {
    return hitOf(this.#script, kind, this.counts[kind]++);
  }

  #addDecision(place: SourceRange, outcomes: number, combinations: number): void {
    this.items.decisions.push({
      place,
      outcomes: Array.from({ length: outcomes }, () => this.#take('outcome')),
      combinations: Array.from({ length: combinations }, () => this.#take('combination')),
    });
  }

  #probeSwitch({ discriminant, cases }: SwitchStatement): void {
    const place = this.#locate(discriminant.start, discriminant.end);
    if (!place || !cases[0]) return;
    const editor = this.#editor;
    const probe = (index: number): string => `${editor.call('chose', this.counts.outcome + index)};`;
    cases.forEach(({ test, start }, index) => {
      const colon = tokenAfter(test?.end ?? start + 'default'.length, editor.source);
      editor.after(colon + 1, probe(index));
    });
    const hasDefault = cases.some(({ test }) => !test);
    // It goes first, where no other clause can fall into it.
    if (!hasDefault) editor.before(cases[0], `default:${probe(cases.length)}break;`);
    this.#addDecision(place, cases.length + (hasDefault ? 0 : 1), 0);
  }

  #probeStatement(site: MutationSite): void {
    const { node, parent, key } = site;
    const point = statementPointOf(node, parent?.node, key);
    const place = point && this.#locate(node.start, node.end);
    if (!place) return;
    placeProbe(this.#editor, point, this.#editor.call('ran', this.counts.statement));
    const hit = this.#take('statement');
    this.items.statements.push({ place, hit });
    const owner = functionAround(site);
    if (owner && node.start < (this.entries.get(owner)?.start ?? Infinity))
      this.entries.set(owner, { start: node.start, hit });
  }
}
