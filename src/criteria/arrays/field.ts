import { tabulate } from '../counting.ts';

/** The prime powers whose product is `value`, one for each prime. */
export function primePowerFactors(value: number): number[] {
  const factors: number[] = [];
  for (let rest = value; rest > 1; ) {
    const prime = leastPrimeFactor(rest);
    let power = 1;
    for (; rest % prime === 0; rest /= prime) power *= prime;
    factors.push(power);
  }
  return factors;
}

export function isPrimePower(value: number): boolean {
  return primePowerFactors(value).length === 1;
}

export function primePowerFrom(least: number): number {
  let order = least;
  while (!isPrimePower(order)) order++;
  return order;
}

function leastPrimeFactor(value: number): number {
  for (let divisor = 2; divisor * divisor <= value; divisor++) if (value % divisor === 0) return divisor;
  return value;
}

/** The finite field of a prime-power order. An element is a polynomial whose coefficients are its base-p digits. */
export class FiniteField {
  readonly order: number;
  private readonly prime: number;
  private readonly sums: Uint16Array;
  private readonly products: Uint16Array;
  private readonly inverses: Uint16Array;

  constructor(order: number) {
    this.order = order;
    this.prime = leastPrimeFactor(order);
    this.sums = new Uint16Array(order * order).map((_, pair): number =>
      this.addScaled(Math.floor(pair / order), pair % order, 1),
    );
    this.products = new Uint16Array(order * order);
    this.inverses = new Uint16Array(order);
    const powers = this.powersOfGenerator();
    for (const [exponent, element] of powers.entries()) {
      this.inverses[element] = powers.at(-exponent) as number;
      powers.forEach((other, otherExponent): void => {
        this.products[element * order + other] = powers[(exponent + otherExponent) % powers.length] as number;
      });
    }
  }

  add(one: number, other: number): number {
    return this.sums[one * this.order + other] as number;
  }

  multiply(one: number, other: number): number {
    return this.products[one * this.order + other] as number;
  }

  negate(element: number): number {
    return this.multiply(element, this.prime - 1);
  }

  invert(element: number): number {
    return this.inverses[element] as number;
  }

  dot(one: readonly number[], other: readonly number[]): number {
    let sum = 0;
    for (let axis = 0; axis < one.length; axis++) {
      sum = this.add(sum, this.multiply(one[axis] as number, other[axis] as number));
    }
    return sum;
  }

  powers(element: number, count: number): number[] {
    let power = 1;
    return tabulate(count, (exponent): number => {
      if (exponent > 0) power = this.multiply(power, element);
      return power;
    });
  }

  /** `one + scale * other`, digit by digit. */
  private addScaled(one: number, other: number, scale: number): number {
    let sum = 0;
    for (let unit = 1; unit < this.order; unit *= this.prime) {
      sum += ((Math.floor(one / unit) + scale * Math.floor(other / unit)) % this.prime) * unit;
    }
    return sum;
  }

  /** Tries each rule "xⁿ = overflow" until the powers of x run through every element but 0, which makes a field. */
  private powersOfGenerator(): number[] {
    const { order, prime } = this;
    for (let overflow = 1; ; overflow++) {
      const powers: number[] = [];
      let power = 1;
      do {
        powers.push(power);
        power = this.addScaled((power * prime) % order, overflow, Math.floor((power * prime) / order));
      } while (power !== 1 && powers.length < order);
      if (powers.length === order - 1) return powers;
    }
  }
}
