import { type Command, InvalidArgumentError } from 'commander';
import { counted, printable } from '../../report/words.ts';
import { pathsIn } from '../../store/paths.ts';
import { commandWith, type Flags, optionsFrom, SUITE_FLAGS } from '../flags.ts';
import { claimFolder } from '../out-folder.ts';
import { print } from '../print.ts';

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
  const { generate } = await import('../../api/generate.ts');
  if (flags.events) {
    const { rows } = generate(flags.events, options);
    print(flags, { rows }, () => rows.map((row) => printable(row.join(','))).join('\n'));
    return;
  }
  const { readModel } = await import('../../store/index.ts');
  const { saveSuite } = await import('../stored-suite.ts');
  const model = await readModel(pathsIn(flags.out).model);
  const paths = await claimFolder(flags.out);
  const suite = generate(model, options);
  const { rows } = suite;
  await saveSuite(paths.suite, suite);
  print(flags, { rows, suite: paths.suite }, () => `Wrote ${counted(rows.length, 'row')} to ${paths.suite}.`);
}
