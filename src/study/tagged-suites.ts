import { groupBy } from '../model/collections.ts';
import type { MatrixTest, Tag } from '../model/matrix.ts';
import { type Prefix, taggedPrefix } from './prefixes.ts';

export interface TaggedSuite extends Tag {
  prefixes: Prefix[];
}

/** The suites that the pool was planned to hold, as far as they ran. */
export function taggedSuites(tests: readonly MatrixTest[]): TaggedSuite[] {
  const members = tests.flatMap((test) => test.tags.map((tag) => ({ tag, prefix: taggedPrefix(test, tag) })));
  const suites = groupBy(members, ({ tag }) => JSON.stringify([tag.criterion, tag.group, tag.strength]));
  return [...suites.values()].map((suite) => ({
    ...(suite[0]?.tag as Tag),
    prefixes: suite.map(({ prefix }) => prefix),
  }));
}
