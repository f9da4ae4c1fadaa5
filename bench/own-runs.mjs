import { TestTree } from '../dist/replayer/triage/test-tree.js';
import { stepsIn } from '../dist/src/model/suite.js';

/** A test that is the start of another may have had no run of its own. */
export function stepsOfOwnRuns(tests) {
  const tree = new TestTree();
  const own = tests
    .toSorted((a, b) => b.steps.length - a.steps.length)
    .filter((test) => {
      if (tree.extensionOf(test)) return false;
      tree.add(test);
      return true;
    });
  return stepsIn(own);
}
