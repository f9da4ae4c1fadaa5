import type { Difference } from './finding.ts';

/** With a `widget` that ends in `*`, it stands for that widget in every one of like rows, whatever it says. */
export type ApprovedDifference = Pick<Difference, 'widget' | 'place' | 'property' | 'expected' | 'actual'>;

/** A finding that is an intended change. */
export interface ApprovedChange {
  id: string;
  title: string;
  differences: ApprovedDifference[];
}
