/** The steps that a search is owed, which runs in turns with others. It cannot save them up. */
export class Allowance {
  private steps = 0;

  get isDue(): boolean {
    return this.steps > 0;
  }

  /** The others have taken so many steps, and this search is to have the `share` of all. */
  earn(others: number, share: number): void {
    this.steps = Math.min(0, this.steps) + (others * share) / (1 - share);
  }

  spend(steps: number): void {
    this.steps -= steps;
  }
}
