import { difference, union, uniq } from 'es-toolkit/array';
import { isEqual } from 'es-toolkit/predicate';
import type { AvailableAction, Step } from '../../src/model/action.ts';
import type { View } from '../../src/model/view.ts';
import type { ModelBuilder } from './model-builder.ts';

/** One event is tried on so many kinds of row. */
const MOST_KINDS = 6;

/** An event on one of its rows. */
export interface OnRow {
  id: string;
  rowOffset: number;
}

/** A kind of row that a step brought up, with an event in it that had not been tried there. */
interface NewRowKind {
  id: string;
  kind: string;
  by: OnRow;
}

export interface RowKindsData {
  tried: [string, readonly string[]][];
  newKinds: readonly NewRowKind[];
}

export function kindOfRow({ rows, rowKinds }: AvailableAction, { nth = 0 }: Pick<Step, 'nth'>): string | undefined {
  return rowKinds?.[rows.indexOf(nth)];
}

/** Knows on which kinds of row each event has been performed. On another, its menu may have other items. */
export class RowKinds {
  private readonly tried: Map<string, readonly string[]>;
  private newKinds: readonly NewRowKind[];

  constructor(
    private readonly modelBuilder: ModelBuilder,
    data?: RowKindsData,
  ) {
    this.tried = new Map(data?.tried);
    this.newKinds = data?.newKinds ?? [];
  }

  toData(): RowKindsData {
    return { tried: [...this.tried], newKinds: this.newKinds };
  }

  noteStep(by: OnRow, kind: string | undefined, before: View, after: View): void {
    const { modelBuilder, tried } = this;
    if (kind !== undefined) tried.set(by.id, union(tried.get(by.id) ?? [], [kind]));
    const broughtUp = Array.from(modelBuilder.actionsOf(after)).flatMap(([id, { rowKinds = [], speculative }]) => {
      const earlier = !speculative && modelBuilder.open(before, id);
      return earlier ? difference(uniq(rowKinds), earlier.rowKinds ?? []).map((one) => ({ id, kind: one, by })) : [];
    });
    // Only what a step did last counts, so one that has not brought its row up again is not repeated for it.
    const others = this.newKinds.filter((one) => !isEqual(one.by, by));
    this.newKinds = [...others, ...broughtUp].filter((one) => this.isUntried(one.id, one.kind));
  }

  /** A known event that stands in a kind of row on which it has not been tried. */
  untriedIn(view: View, isWanted: (id: string, available: AvailableAction) => boolean): OnRow | undefined {
    const { modelBuilder } = this;
    for (const [id, available] of modelBuilder.actionsOf(view)) {
      const rowOffset = available.rowKinds?.findIndex((kind) => this.isUntried(id, kind)) ?? -1;
      const isDue = rowOffset >= 0 && modelBuilder.events.has(id) && modelBuilder.open(view, id);
      if (isDue && isWanted(id, available)) return { id, rowOffset };
    }
    return undefined;
  }

  /** A step that once brought up such a row, before its event was known to open anything. */
  wayToUntried(view: View): OnRow | undefined {
    const { modelBuilder } = this;
    return this.newKinds.find(({ id, by }) => this.bringsUpControls(id) && modelBuilder.open(view, by.id))?.by;
  }

  /** A row's menu is not always structural: opening it may select the row. */
  bringsUpControls(id: string): boolean {
    const { modelBuilder } = this;
    const event = modelBuilder.events.get(id);
    return (
      event !== undefined &&
      !event.leadsTo &&
      (event.kind === 'structural' || modelBuilder.relationsOf(id).enables.size > 1)
    );
  }

  private isUntried(id: string, kind: string): boolean {
    const kinds = this.tried.get(id) ?? [];
    return kinds.length < MOST_KINDS && !kinds.includes(kind);
  }
}
