import { counterparts } from '../../oracles/index.ts';
import { DOUBTFUL } from '../../src/model/properties/layout.ts';
import type { State } from '../../src/model/state.ts';
import type { RecordedTest } from '../../src/model/suite.ts';

/** A test that was taken with other fonts than its recording's. Its widgets keep their `stored` layout, and new ones get none. */
export function withStoredLayout(test: RecordedTest, stored?: RecordedTest): RecordedTest {
  const restored = (state: State, golden: State = []): State => {
    const twins = counterparts(state, golden);
    return state.map((widget, index) => {
      const { layout, scroll } = golden[twins[index] ?? -1] ?? { layout: DOUBTFUL, scroll: undefined };
      return { ...widget, layout, scroll };
    });
  };
  return {
    ...test,
    observations: test.observations.map((observation, taken) => ({
      ...observation,
      state: restored(observation.state, stored?.observations[taken]?.state),
    })),
  };
}
