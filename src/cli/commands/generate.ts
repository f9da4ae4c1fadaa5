import { type Command, InvalidArgumentError } from 'commander';
import { counted, pathsIn, printable } from '../../light.ts';
import { commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { print, printNotes } from '../print.ts';

export function generateCommand(): Command {
  return commandWith('generate', [...SUITE_FLAGS, 'out', 'config', 'seed', 'json'])
    .description('write a suite from the model, or print rows over --events')
    .option('--events <a,b,c>', 'print rows over these events; needs no model and writes nothing', eventNames)
    .action(run);
}

function eventNames(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.includes(''))
    throw new InvalidArgumentError('Give names with commas between them, such as cut,copy,paste.');
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new InvalidArgumentError(`Name "${repeated}" only once.`);
  return names;
}

async function run(flags: Flags & { events?: string[] }): Promise<void> {
  const options = await optionsFrom(flags);
  const { generate, readModel, save } = await import('../../index.ts');
  if (flags.events) {
    const { rows } = generate(flags.events, options);
    print(flags, { rows }, () => rows.map((row) => printable(row.join(','))).join('\n'));
    return;
  }
  const paths = pathsIn(flags.out);
  const suite = generate(await readModel(paths.model), options);
  const { rows } = suite;
  await save(flags.out, { suite }, { onEvent: printNotes });
  print(flags, { rows, suite: paths.suite }, () => `Wrote ${counted(rows.length, 'row')} to ${paths.suite}.`);
}
