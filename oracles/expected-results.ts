import type { Calculation } from '../src/model/calculation.ts';
import type { Difference, Oracle } from '../src/model/finding.ts';
import type { InputRow, TreeTest } from '../src/model/partitions.ts';
import { quote, type State } from '../src/model/state.ts';
import { holdsValue, outputOf } from './labelled.ts';
import { asPageWouldWrite, meetsExpectation } from './text/expectation.ts';

/** The property of a difference from an expected result. */
export const RESULT = 'result';

const EXACT = { absolute: 0, relative: 0 };

/** What is expected of a form that is sent with certain values. */
export interface Prediction {
  /** The paths of the tree that have these values. */
  tests: TreeTest[];
  /** Absent where neither the table nor the simulator says anything. */
  oracle: Oracle | undefined;
}

/** Gives nothing unless each field in the state has one of the table's values. `typed` says what a block is typed as. */
export function predict(
  calculation: Calculation,
  sent: State,
  typed: (block: string) => string,
): Prediction | undefined {
  const inputs = inputsIn(sent, calculation, typed);
  if (!inputs) return undefined;
  const tests = calculation.tests.filter(({ row }) => Object.keys(row).every((name) => row[name] === inputs[name]));
  const asTyped = Object.fromEntries(Object.entries(inputs).map(([name, block]) => [name, typed(block)]));
  const expected = [calculation.simulate(asTyped), ...tests.map(({ expect }) => expect)].flatMap((outputs) =>
    Object.entries(outputs),
  );
  const oracle: Oracle = ({ state }) =>
    [...new Map(expected)].flatMap(([label, wanted]) => unmet(label, wanted, state, calculation));
  return { tests, oracle: expected.length > 0 ? oracle : undefined };
}

function inputsIn(
  state: State,
  { values, locale }: Calculation,
  typed: (block: string) => string,
): InputRow | undefined {
  const held = Object.entries(values).map(([label, blocks]): [string, string | undefined] => [
    label,
    blocks.find((block) => holdsValue(state, label, block, (text) => text === typed(block))) ??
      // A field may write 200000 as 200,000.
      blocks.find((block) =>
        holdsValue(state, label, block, (text) => meetsExpectation(block, text, { locale, tolerance: EXACT })),
      ),
  ]);
  return held.every((entry): entry is [string, string] => entry[1] !== undefined)
    ? Object.fromEntries(held)
    : undefined;
}

function unmet(label: string, wanted: string | number, state: State, calculation: Calculation): Difference[] {
  const { widget, text = '' } = outputOf(state, label, Object.keys(calculation.values)) ?? {};
  if (meetsExpectation(wanted, text, calculation)) return [];
  return [
    {
      kind: 'state',
      widget: quote(label),
      place: widget?.place ?? label,
      property: RESULT,
      expected: asPageWouldWrite(wanted, text, calculation.locale),
      actual: text,
    },
  ];
}
