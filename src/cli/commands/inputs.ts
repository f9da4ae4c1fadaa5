import { type Command, Option } from 'commander';
import type { InputOptions } from '../../index.ts';
import { INPUT_CRITERIA } from '../../light.ts';
import { commandWith, wholeNumber } from '../flags.ts';
import { print } from '../print.ts';

interface InputFlags extends InputOptions {
  json?: boolean;
  csv?: boolean;
}

export function inputsCommand(): Command {
  const criterion = new Option('--criterion <name>', "what the rows cover (default: the file's tree, else its bases)");
  return commandWith('inputs', ['seed', 'json'])
    .description('print rows of input values from partitions or a requirement tree')
    .argument('<file>', 'YAML, JSON or CSV')
    .addOption(criterion.choices(INPUT_CRITERIA))
    .option('--strength <t>', 'how many partitions a covering-array combines (default: 2)', wholeNumber(1))
    .addOption(new Option('--csv', 'print the rows as CSV').conflicts('json'))
    .action(run);
}

async function run(file: string, flags: InputFlags): Promise<void> {
  const { inputs, inputsAsCsv, terminal } = await import('../../index.ts');
  const result = await inputs(file, flags);
  if (flags.csv) process.stdout.write(inputsAsCsv(result));
  else print(flags, result, (look) => terminal.formatInputs(result, look));
}
