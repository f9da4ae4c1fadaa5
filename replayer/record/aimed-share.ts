import { LEAST_RELEVANCE } from '../../ripper/aim/aim.ts';

const MOST_SHARE = 0.75;

/** From this promise on, aimed tests get their whole share. A lesser one gets less in proportion. */
export const SURE = 0.6;

/** Aimed tests begin as if the general search had taken so many steps. */
const HEAD_START = 40;

/** Shares the steps between aimed tests and the general search, by how much the aimed ones promise. */
export class AimedShare {
  /** How many steps the general search is ahead of its share. */
  private due = HEAD_START;
  /** The same, had all aimed tests been sure. A sure one does not wait for what lesser ones have spent. */
  private dueIfSure = HEAD_START;

  allows(promise: number): boolean {
    return (promise >= SURE ? this.dueIfSure : this.due) > 0;
  }

  noteAimed(steps: number, promise: number): void {
    this.due -= costOf(steps, promise);
    this.dueIfSure -= costOf(steps, SURE);
  }

  noteGeneral(steps: number): void {
    this.due = Math.min(0, this.due) + steps;
    this.dueIfSure = Math.min(0, this.dueIfSure) + steps;
  }

  /** From now on, aimed tests get all the steps that they want. */
  lift(): void {
    this.due = Number.POSITIVE_INFINITY;
    this.dueIfSure = Number.POSITIVE_INFINITY;
  }
}

/** The steps that the general search gets for so many aimed ones. */
function costOf(steps: number, promise: number): number {
  const share = MOST_SHARE * Math.min(1, Math.max(LEAST_RELEVANCE, promise) / SURE);
  return (steps * (1 - share)) / share;
}
