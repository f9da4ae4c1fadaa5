import sortedIndexBy from 'es-toolkit/compat/sortedIndexBy';
import { getOrCreate } from '../../src/model/collections.ts';
import type { Trace } from '../../src/model/suite.ts';

/** Tests by how they begin. In the order of their steps, each test is followed by those that go on from it. */
export class TestTree<T extends Pick<Trace, 'steps'>> {
  private readonly numbers = new Map<string, number>();
  private readonly sorted: { path: string; test: T }[] = [];

  /** Gives for each test a longer one that may run in its place, and keeps the others as hosts for later tests. */
  hostsOf(tests: readonly T[], mayShare = (_test: T, _longer: T): boolean => true): Map<T, T> {
    const hosts = new Map<T, T>();
    for (const test of tests.toSorted((a, b) => b.steps.length - a.steps.length)) {
      const longer = this.extensionOf(test);
      if (longer && mayShare(test, longer)) hosts.set(test, longer);
      else this.add(test);
    }
    return hosts;
  }

  private add(test: T): void {
    const entry = { path: this.pathOf(test), test };
    this.sorted.splice(sortedIndexBy(this.sorted, entry, 'path'), 0, entry);
  }

  /** A test that begins with all the steps of this one, or has just those. */
  private extensionOf(test: T): T | undefined {
    const path = this.pathOf(test);
    const next = this.sorted[sortedIndexBy(this.sorted, { path, test }, 'path')];
    return next?.path.startsWith(path) ? next.test : undefined;
  }

  private pathOf({ steps }: T): string {
    return steps.map((step) => `${getOrCreate(this.numbers, JSON.stringify(step), () => this.numbers.size)} `).join('');
  }
}
