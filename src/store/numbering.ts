import { createHash } from 'node:crypto';

/** 96 bits of SHA-256: among a billion contents, two share them in one run of 10^11. */
const WORDS = 3;

/** Numbers contents in the order that they first come. It takes 20 to 40 bytes for each, however long that is. */
export class Numbering {
  size = 0;
  private digests = new Uint32Array(WORDS * 64);
  /** A hash table with linear probing, at most half full. A slot holds a number plus 1, or 0. */
  private slots = new Uint32Array(2 * 64);

  /** A new content gets the number `size`. */
  numberOf(content: string | Uint32Array): number {
    if (2 * this.size === this.slots.length) this.grow();
    const digest = createHash('sha256').update(content).digest();
    for (let word = 0; word < WORDS; word++) this.digests[this.size * WORDS + word] = digest.readUInt32LE(word * 4);
    const number = this.enter(this.size);
    if (number === this.size) this.size++;
    return number;
  }

  /** Gives the first number that has the same digest. */
  private enter(number: number): number {
    const { digests, slots } = this;
    const digest = digests.subarray(number * WORDS, (number + 1) * WORDS);
    for (let slot = (digest[0] ?? 0) % slots.length; ; slot = (slot + 1) % slots.length) {
      slots[slot] ||= number + 1;
      const other = (slots[slot] ?? 0) - 1;
      if (digest.every((word, index) => word === digests[other * WORDS + index])) return other;
    }
  }

  private grow(): void {
    const { digests, slots } = this;
    this.digests = new Uint32Array(2 * digests.length);
    this.digests.set(digests);
    this.slots = new Uint32Array(2 * slots.length);
    for (let number = 0; number < this.size; number++) this.enter(number);
  }
}
