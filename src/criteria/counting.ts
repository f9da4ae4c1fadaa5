/** Fills a list by index. Several times as fast as `Array.from({ length })`, which matters for rows. */
export function tabulate<T>(count: number, make: (index: number) => T): T[] {
  const items = new Array<T>(count);
  for (let index = 0; index < count; index++) items[index] = make(index);
  return items;
}

export function range(count: number): number[] {
  return tabulate(count, (index): number => index);
}

export function binomial(items: number, chosen: number): number {
  if (chosen > items) return 0;
  let ways = 1;
  for (let step = 1; step <= Math.min(chosen, items - chosen) && ways < Infinity; step++) {
    ways = (ways * (items - step + 1)) / step;
  }
  return ways;
}

/** Every ascending choice of `size` numbers below `count`, in lexicographic order. */
export function combinations(count: number, size: number): number[][] {
  const all: number[][] = [];
  const chosen = range(size);
  for (;;) {
    all.push([...chosen]);
    const movable = chosen.findLastIndex((value, place): boolean => value < count - size + place);
    if (movable < 0) return all;
    const moved = (chosen[movable] as number) + 1;
    for (let place = movable; place < size; place++) chosen[place] = moved + place - movable;
  }
}

/** A tuple is stored as one number, its code: the symbols are its digits, the first the most significant. */
export function digitsOf(code: number, base: number, count: number): number[] {
  const digits = new Array<number>(count);
  for (let place = count - 1, rest = code; place >= 0; place--, rest = Math.floor(rest / base)) {
    digits[place] = rest % base;
  }
  return digits;
}
