import type { PropertyDefinition } from './shared/definition.ts';
import { TAB_STOP } from './shared/screen.ts';

const PASSED_OVER = 'passed over';
const OUT_OF_ORDER = ', out of reading order';

const numberIn = (value = ''): number => Number(/\d+/.exec(value)?.[0]);
const withoutNumber = (value: string): string => value.replace(/\d+/, '');

/** Whether Tab reached a control, and in order. Its number is not compared, since a new control would move all others. */
export const tabStop: PropertyDefinition = {
  aspect: 'screen',
  read: (screen) =>
    screen
      .tabStops()
      .map(([element, stop]) => [
        element,
        stop ? `stop ${stop.number}${stop.isInOrder ? '' : OUT_OF_ORDER}` : PASSED_OVER,
      ]),
  compare: {
    byDefault: true,
    rank: 'screen',
    isCosmetic: false,
    differs: (golden, candidate) =>
      golden !== '' && candidate !== '' && withoutNumber(golden) !== withoutNumber(candidate),
  },
  mask: 'whole',
  describe: {
    sentence({ widget, expected, actual }) {
      if (actual === PASSED_OVER) return `Tab does not reach ${widget}`;
      if (expected === PASSED_OVER) return `Tab unexpectedly reaches ${widget}`;
      return `Tab reaches ${widget} in another order: expected stop ${numberIn(expected)}, got ${numberIn(actual)}`;
    },
  },
  assert: ({ text, wrong }) => [
    { not: text === PASSED_OVER, call: ['toHaveJSProperty', TAB_STOP, numberIn(text === PASSED_OVER ? wrong : text)] },
  ],
};
