import fc from 'fast-check';
import { eventNames } from './brute-force.ts';

/** Rows as a run leaves them: short, long, and with events of other groups. */
export const executedRun = fc
  .record({
    eventCount: fc.integer({ min: 1, max: 3 }),
    strength: fc.integer({ min: 1, max: 4 }),
    spare: fc.integer({ min: 0, max: 2 }),
    rows: fc.array(fc.array(fc.constantFrom(...eventNames(4)), { maxLength: 8 }), { maxLength: 8 }),
  })
  .map(({ eventCount, strength, spare, rows }) => ({
    events: eventNames(eventCount),
    rows,
    strength,
    length: strength + spare,
  }));
