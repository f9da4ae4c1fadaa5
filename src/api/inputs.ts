import { checkCriterion } from '../config/options.ts';
import { inputRows, refuseInputs, traceability, treeTests } from '../criteria/inputs/index.ts';
import { GuiripError } from '../model/errors.ts';
import { INPUT_CRITERIA, type InputOptions, type InputSpec, type Inputs } from '../model/partitions.ts';
import { type InputsFile, readInputs } from '../store/inputs.ts';
import { parseInputSpec } from '../store/inputs-schema.ts';

/** Rows of inputs, from the path of a YAML, JSON or CSV file or from what such a file holds. */
export async function inputs(source: string | InputSpec, options: InputOptions = {}): Promise<Inputs> {
  const { strength, seed = 1, criterion = strength === undefined ? undefined : 'covering-array' } = options;
  checkCriterion(criterion, INPUT_CRITERIA);
  const { spec, refuse } = typeof source === 'string' ? await readInputs(source) : checked(source);
  const chosen = criterion ?? (spec.tree ? 'prime-paths' : 'multiple-base-choice');
  if (chosen !== 'prime-paths') return inputRows(spec, { criterion: chosen, strength, seed }, refuse);
  if (!spec.tree)
    throw refuse('prime paths are those of a requirement tree; add a "tree", or give another criterion', []);
  if (strength !== undefined)
    throw new GuiripError('bad-option', 'Prime paths have no strength. Leave that out, or use covering-array.');
  const tests = treeTests(spec, refuse);
  if (tests.length === 0) throw refuse('there are no rows or conditions; add one', ['tree']);
  return {
    rows: tests.map(({ row }) => row),
    ruledOut: [],
    expected: tests.map(({ expect }) => expect),
    traceability: traceability(spec.requirements ?? {}, tests),
  };
}

function checked(spec: InputSpec): InputsFile {
  return { spec: parseInputSpec(spec, refuseInputs), refuse: refuseInputs };
}
