import type { IndexRow, Shape } from '../shape.ts';
import { visitGapped } from '../tuples.ts';

/** How many rows hold each tuple with a gap. */
export class GappedTally {
  readonly times: Int32Array;
  missing: number;
  private readonly shape: Shape;

  constructor(shape: Shape) {
    this.shape = shape;
    this.missing = shape.symbols ** shape.strength;
    this.times = new Int32Array(this.missing);
  }

  add(row: IndexRow): void {
    visitGapped(row, this.shape, (code): void => {
      if ((this.times[code] as number)++ === 0) this.missing--;
    });
  }

  lacksSomeOf(row: IndexRow): boolean {
    let lacks = false;
    visitGapped(row, this.shape, (code): void => {
      lacks ||= this.times[code] === 0;
    });
    return lacks;
  }

  replace(leaving: IndexRow[], coming: IndexRow[]): void {
    for (const row of leaving) {
      visitGapped(row, this.shape, (code): void => {
        if (--(this.times[code] as number) === 0) this.missing++;
      });
    }
    for (const row of coming) this.add(row);
  }
}
