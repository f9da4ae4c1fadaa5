import { MaskIndex } from '../../dist/oracles/masks/masks.js';

/** How many values the tests hold for comparing, and how many of those a mask hides in whole or in part. */
export function maskedValues(tests, masks, properties) {
  const index = MaskIndex.of(masks);
  const counts = { values: 0, masked: 0 };
  for (const { observations } of tests)
    for (const widget of observations.flatMap(({ state }) => state)) {
      const own = ['presence', 'order', ...properties.filter((property) => widget[property] !== undefined)];
      const isFree = index.on('presence', widget).length > 0;
      counts.values += own.length;
      counts.masked += own.filter((property) => isFree || index.on(property, widget).length > 0).length;
    }
  return counts;
}
