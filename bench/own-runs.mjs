import { TestTree } from '../dist/replayer/triage/test-tree.js';
import { stepsIn } from '../dist/src/model/suite.js';

/** A test that is the start of another may have had no run of its own. */
export function stepsOfOwnRuns(tests) {
  const hosts = new TestTree().hostsOf(tests);
  return stepsIn(tests.filter((test) => !hosts.has(test)));
}
