import { isDeepStrictEqual } from 'node:util';
import type { Trace } from '../../src/model/suite.ts';
import { prefixOf } from '../record/prefix.ts';
import { TestTree } from './test-tree.ts';

type Played = Promise<Trace | undefined>;

export interface Player {
  play(test: Trace): Played;
  /** What it showed in an earlier batch, if it ran to its end. */
  traceOf(test: Trace): Trace | undefined;
  /** Whether every test so far has found the server's data as the first did. */
  isServerUnchanged(): boolean;
  /** Whether it matters to other tests that this one runs, and when. */
  mustRun(test: Trace): boolean;
}

/** Spares the run of a test that is the start of another, where the golden build showed the same in both. */
export class SharedRuns {
  private readonly tree = new TestTree<Trace>();

  constructor(private readonly player: Player) {}

  /** Gives each test's trace, or none where the budget does not reach it. */
  playAll(tests: readonly Trace[]): Promise<(Trace | undefined)[]> {
    const hosts = this.tree.hostsOf(tests, (test, longer) => this.mayShare(test, longer));
    const runs = new Map(tests.filter((test) => !hosts.has(test)).map((test) => [test, this.player.play(test)]));
    const partOf = async (test: Trace, host: Trace): Played => {
      const trace = await (runs.get(host) ?? this.player.traceOf(host));
      const { length } = test.steps;
      if (!trace || trace.steps.length < length || !this.player.isServerUnchanged()) return this.player.play(test);
      return { ...prefixOf(trace, length), steps: test.steps };
    };
    return Promise.all(tests.map((test) => runs.get(test) ?? partOf(test, hosts.get(test) as Trace)));
  }

  /** Each test has replies of its own from a recorded backend. */
  private mayShare(test: Trace, longer: Trace): boolean {
    if (test.replies || !this.player.isServerUnchanged() || this.player.mustRun(longer)) return false;
    return isDeepStrictEqual(test.observations, prefixOf(longer, test.steps.length).observations);
  }
}
