/** A set of whole numbers below a bound, at one bit each. */
export class BitSet {
  size = 0;
  private readonly words: Int32Array;

  constructor(bound: number) {
    this.words = new Int32Array(Math.ceil(bound / 32));
  }

  has(member: number): boolean {
    return ((this.words[member >>> 5] as number) & (1 << member)) !== 0;
  }

  add(member: number): void {
    if (this.has(member)) return;
    (this.words[member >>> 5] as number) |= 1 << member;
    this.size++;
  }
}
