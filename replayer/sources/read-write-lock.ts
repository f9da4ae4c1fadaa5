/** A lock that many hold together or one alone. It is given in the order in which it was asked for. */
export class ReadWriteLock {
  private readonly waiting: { isAlone: boolean; enter: () => void }[] = [];
  private holders = 0;
  private isHeldAlone = false;

  /** Gives the function that ends the turn. */
  async take(manner: 'together' | 'alone'): Promise<() => void> {
    await new Promise<void>((enter) => {
      this.waiting.push({ isAlone: manner === 'alone', enter });
      this.admit();
    });
    return (): void => {
      this.holders--;
      this.admit();
    };
  }

  private admit(): void {
    for (let [next] = this.waiting; next; [next] = this.waiting) {
      if (this.holders > 0 && (next.isAlone || this.isHeldAlone)) return;
      this.waiting.shift();
      this.holders++;
      this.isHeldAlone = next.isAlone;
      next.enter();
    }
  }
}
