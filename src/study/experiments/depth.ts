import { countUp } from '../../model/collections.ts';
import type { Matrix } from '../../model/matrix.ts';
import type { Figures } from '../../model/study.ts';
import { earliestKills, kills } from '../firsts.ts';

/** The paper draws no line, but explains the finds of lengths up to 10 by simple conditions. */
const DEEPEST_SHALLOW = 10;
const SMOKE_LENGTH = 2;

export function faultDepth({ tests, faults }: Matrix): Figures {
  const depths = earliestKills(tests);
  const killers = new Map<string, number>();
  for (const [fault] of tests.flatMap(kills)) countUp(killers, fault);
  const found = faults
    .flatMap(({ id, label }) => {
      const depth = depths.get(id);
      return depth === undefined ? [] : [{ label, depth, killedBy: killers.get(id) ?? 0 }];
    })
    .sort((a, b) => b.depth - a.depth || a.killedBy - b.killedBy);
  const deep = found.filter(({ depth }) => depth > DEEPEST_SHALLOW).length;
  const atOnce = found.filter(({ depth }) => depth <= SMOKE_LENGTH).length;
  const counsel =
    deep > 0
      ? `Keep some long tests for the ${deep} that no test showed within ${DEEPEST_SHALLOW} events.`
      : tests.some(({ ran }) => ran.length > DEEPEST_SHALLOW)
        ? `None needed more than ${DEEPEST_SHALLOW} events, so long tests can wait.`
        : 'No test was long enough to show a deep one.';
  return {
    table: {
      columns: ['fault', 'kind', 'fewest events', 'tests that find it'],
      rows: found.map(({ label, depth, killedBy }) => [
        label,
        depth > DEEPEST_SHALLOW ? 'deep' : 'shallow',
        depth,
        killedBy,
      ]),
    },
    plot: { kind: 'dot', x: 'fewest events', y: 'tests that find it', series: 'kind' },
    advice: `Of the ${found.length} faults found, ${found.length - deep} are shallow, and ${atOnce} show within ${SMOKE_LENGTH} events. ${counsel}`,
  };
}
