import type { Step } from '../../src/model/action.ts';
import { entryFor, isLabel, meansLabel, ticks } from '../../src/model/fields.ts';
import type { Difference, Oracle } from '../../src/model/finding.ts';
import type { FormSpec } from '../../src/model/form-spec.ts';
import type { InputRow, TreeTest } from '../../src/model/partitions.ts';
import { placeOfSource, type ResultSource } from '../../src/model/result-source.ts';
import type { Observation, State } from '../../src/model/state.ts';
import { quote } from '../../src/model/text.ts';
import { asPageWouldWrite, expectedInWords, meetsExpectation, readServerNumber } from '../text/expectation.ts';
import { outputOf } from './labelled.ts';

/** The property of a difference from an expected result. */
export const RESULT = 'result';

/** What steps say of a checkbox. */
const TICKED = ['checked', 'unchecked'];

const IN_SOURCE = { log: 'in the log', file: 'in the file', command: "in the command's output" };

/** What is expected of an output that is read outside the page. */
export interface SourceCheck {
  source: ResultSource;
  wanted: string | number;
  /** The row's values, as they were typed. */
  inputs: InputRow;
  meets: (value: string) => boolean;
}

/** What is expected of a form that is sent with certain values. */
export interface Prediction {
  /** The paths of the tree that have these values. */
  tests: TreeTest[];
  /** Absent where neither the table nor the simulator says anything. */
  oracle: Oracle | undefined;
  /** What must be read for the oracle, beside the page. */
  checks: SourceCheck[];
}

/** For the last of the steps. Gives nothing unless it sends the table's fields with values of the table's. */
export function predict(
  formSpec: FormSpec,
  steps: readonly Step[],
  typed: (block: string) => string,
): Prediction | undefined {
  const given = inputsOf(steps, formSpec);
  if (!given) return undefined;
  const tests = formSpec.tests.filter(({ row }) => Object.keys(given).every((name) => row[name] === given[name]));
  // A field that does not show beside the other values is at its base.
  const inputs = { ...formSpec.base, ...given };
  const asTyped = Object.fromEntries(Object.entries(inputs).map(([name, block]) => [name, typed(block)]));
  const expected = [formSpec.simulate(asTyped), ...tests.map(({ expect }) => expect)].flatMap((outputs) =>
    Object.entries(outputs),
  );
  const checks = formSpec.sources.flatMap((source): SourceCheck[] => {
    const [, wanted] = expected.findLast(([label]) => isLabel(source.label, label)) ?? [];
    if (wanted === undefined) return [];
    const meets = (value: string): boolean => meetsExpectation(wanted, value, formSpec, readServerNumber);
    return [{ source, wanted, inputs: asTyped, meets }];
  });
  const onPage = [...new Map(expected)].filter(([label]) => !checks.some(({ source }) => isLabel(source.label, label)));
  const oracle: Oracle = (observation) => [
    ...onPage.flatMap(([label, wanted]) => unmet(label, wanted, observation.state, formSpec)),
    ...checks.flatMap((check) => unmetInSource(check, observation)),
  ];
  return { tests, oracle: expected.length > 0 ? oracle : undefined, checks };
}

function inputsOf(steps: readonly Step[], { values }: FormSpec): InputRow | undefined {
  const held = steps.at(-1)?.expects;
  if (!held) return undefined;
  const sent = new Map([...Object.entries(held), ...steps.flatMap(({ gives }) => (gives ? [gives] : []))]);
  const inputs: InputRow = {};
  for (const [label, text] of sent) {
    const [name, blocks = []] = entryFor(label, values) ?? [];
    const block =
      blocks.find((one) => one === text) ??
      blocks.find((one) => meansLabel(one, text)) ??
      blocks.find((one) => TICKED.includes(text) && ticks(one) === ticks(text));
    if (name === undefined || block === undefined) return undefined;
    inputs[name] = block;
  }
  return inputs;
}

function unmet(label: string, wanted: string | number, state: State, formSpec: FormSpec): Difference[] {
  const { widget, text = '' } = outputOf(state, label, Object.keys(formSpec.values)) ?? {};
  if (meetsExpectation(wanted, text, formSpec)) return [];
  return [
    {
      kind: 'state',
      widget: quote(label),
      place: widget?.place ?? label,
      property: RESULT,
      expected: asPageWouldWrite(wanted, text, formSpec.locale),
      actual: text,
    },
  ];
}

/** A recording that was made without the source has no value of it, and so nothing wrong. */
function unmetInSource({ source, wanted, meets }: SourceCheck, { results }: Observation): Difference[] {
  const place = placeOfSource(source);
  const actual = results?.[place];
  if (actual === undefined || meets(actual)) return [];
  const widget = `${quote(source.label)} ${IN_SOURCE[source.kind]}`;
  return [{ kind: 'state', widget, place, property: RESULT, expected: expectedInWords(wanted), actual }];
}
