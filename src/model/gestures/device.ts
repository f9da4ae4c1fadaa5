import { parseDevice } from '../device.ts';
import type { GestureDefinition } from './definition.ts';

/** The first step of a test on a phone. As a step it is recorded, replayed and exported like any other, and shrinking drops it from a finding that any window shows. */
export const device: GestureDefinition = {
  rank: 160,
  pointer: 'unused',
  words: (_, value) => `switch to ${value}`,
  async perform({ emulate, awaitFrame, navigation, value }) {
    await emulate(parseDevice(value));
    // The page hears of its new size on every run, and not only on a slow one.
    await awaitFrame();
    // Apps look for a touch screen as they load.
    await navigation.reload();
  },
  onWindow: {
    offers: () => [],
    spec({ page, rawValue, options }) {
      const { width, height } = parseDevice(rawValue);
      return [`${page}.setViewportSize(${options({ width, height })})`, `${page}.reload()`];
    },
  },
};
