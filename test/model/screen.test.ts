import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { deviceWithin, isWithin } from '../../ripper/devices/responsiveness.ts';
import { breakpointsIn, deviceInWords, parseDevice, widthRangeOf } from '../../src/model/device.ts';
import { scroll } from '../../src/model/properties/scroll.ts';

const SEEDED = { seed: 1, numRuns: 300 };
const widths = fc.integer({ min: 320, max: 2560 });

test('each way to write a range of widths gives that range', () => {
  fc.assert(
    fc.property(widths, fc.integer({ min: 1, max: 900 }), (min, span) => {
      const max = min + span;
      for (const media of [
        [`screen and (min-width: ${min}px) and (max-width:${max}px)`],
        [`(min-width: ${min / 16}em)`, `(width <= ${max / 16}rem)`],
        [`(${min}px <= width <= ${max}px)`],
        [`(${max}px >= width >= ${min}px)`],
      ])
        expect(widthRangeOf(media), String(media)).toEqual({ min, max });
      expect(isWithin(deviceWithin({ min, max }).width, { min, max })).toBe(true);
    }),
    SEEDED,
  );
  expect(breakpointsIn('print, (min-height: 500px) and (prefers-color-scheme: dark)')).toEqual([]);
});

test('a device comes back from its words, whatever its name', () => {
  fc.assert(
    fc.property(fc.record({ name: fc.string(), width: widths, height: widths }), (device) => {
      expect(parseDevice(deviceInWords(device))).toEqual({ ...device });
    }),
    SEEDED,
  );
});

const views = fc
  .record({ first: fc.integer({ min: 1, max: 91 }), movedBy: fc.constantFrom(undefined, 'app', 'browser') })
  .map(({ first, movedBy }) => {
    const position = first === 1 ? 'start' : first === 91 ? 'end' : 'middle';
    return { first, last: first + 9, total: 100, position, movedBy };
  });
const inWords = (view) => scroll.read({ drawnEdges: () => [], panes: () => [[{}, view]] })[0][1];
const differs = (one, other) => scroll.compare.differs(inWords(one), inWords(other));

test('two panes differ only if one was moved, and in either order', () => {
  fc.assert(
    fc.property(views, views, (one, other) => {
      expect(differs(one, other)).toBe(differs(other, one));
      if (!one.movedBy && !other.movedBy) expect(differs(one, other)).toBe(false);
      else if (Math.abs(one.first - other.first) > 9) expect(differs(one, other)).toBe(true);
      else if (one.position === 'middle' && other.position === 'middle') expect(differs(one, other)).toBe(false);
    }),
    SEEDED,
  );
});
