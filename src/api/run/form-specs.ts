import { uniq, uniqBy } from 'es-toolkit/array';
import { z } from 'zod';
import type { Config } from '../../config/schema.ts';
import { inputRows, treeTests } from '../../criteria/inputs/index.ts';
import { getOrCreate } from '../../model/collections.ts';
import { GuiripError } from '../../model/errors.ts';
import type { FormSpec, Outputs } from '../../model/form-spec.ts';
import type { InputRow } from '../../model/partitions.ts';
import { readInputs } from '../../store/inputs.ts';
import { defaultFunctionOf } from '../../store/user-module.ts';
import { sourcesOf } from './result-sources.ts';

const outputsSchema = z.record(z.string(), z.union([z.string(), z.number()])).nullish();

/** Reads the files and the simulators of the config's forms. */
export function formSpecsOf(config: Config): Promise<FormSpec[]> {
  return Promise.all(config.forms.map((form) => formSpecOf(form, config)));
}

async function formSpecOf(form: Config['forms'][number], { seed, page, compare }: Config): Promise<FormSpec> {
  const { file, submit, simulator, criteria, strength, tolerance = compare.tolerance } = form;
  const { spec, refuse } = await readInputs(file);
  const tests = treeTests(spec, refuse);
  const rowsBy = (criterion: (typeof criteria)[number]): InputRow[] => {
    if (criterion === 'tree' || criterion === 'prime-paths') return tests.map(({ row }) => row);
    if (!spec.partitions && tests.length > 0) return [];
    return inputRows(spec, { criterion, seed, ...(criterion === 'covering-array' && { strength }) }, refuse).rows;
  };
  const known = [...rowsBy('base-choice'), ...rowsBy('tree')];
  const names = uniq(known.flatMap(Object.keys));
  const open = names.find((name) => known.some((row) => !Object.hasOwn(row, name)));
  if (open !== undefined)
    throw refuse(`not every path gives "${open}" a value; list it under "partitions", whose base fills in`, ['tree']);
  return {
    file,
    submit,
    values: Object.fromEntries(names.map((name) => [name, uniq(known.map((row) => row[name] ?? ''))])),
    base: known[0] ?? {},
    rows: uniqBy(criteria.flatMap(rowsBy), (row) => JSON.stringify(names.map((name) => row[name]))),
    requirements: spec.requirements ?? {},
    tests,
    simulate: simulator === undefined ? (): Outputs => ({}) : await simulatorAt(simulator),
    sources: sourcesOf(form, names),
    locale: page.locale || new Intl.NumberFormat().resolvedOptions().locale,
    tolerance,
  };
}

async function simulatorAt(path: string): Promise<FormSpec['simulate']> {
  const simulate = await defaultFunctionOf(path, 'simulator', '(inputs) => outputs');
  const answers = new Map<string, Outputs>();
  const answerTo = (inputs: InputRow): Outputs => {
    const refuse = (problem: string): Error =>
      new GuiripError('bad-config', `For ${JSON.stringify(inputs)}, the simulator ${path} ${problem}.`);
    let answer: unknown;
    try {
      answer = simulate({ ...inputs });
    } catch (error) {
      throw refuse(`threw "${error}". Mend it, or return nothing where it has no answer`);
    }
    const { success, data } = outputsSchema.safeParse(answer);
    if (!success) throw refuse('gave no outputs. Return an object of texts and finite numbers, and no promise');
    return data ?? {};
  };
  return (inputs): Outputs => getOrCreate(answers, JSON.stringify(inputs), () => answerTo(inputs));
}
