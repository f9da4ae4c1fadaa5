import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { pathsIn } from '../../light.ts';
import { commandWith, type Flags, optionsFrom } from '../flags.ts';
import { print } from '../print.ts';

export function adequacyCommand(): Command {
  return commandWith('adequacy', ['strength', 'length', 'out', 'config', 'json'])
    .description('say how much of each criterion a run or a suite covers, and what is missing')
    .argument(
      '[file]',
      'a recording, a suite, or a file {events, rows} (default: the recording in --out, else the suite)',
    )
    .addOption(new Option('--criterion <name>', 'measure this one too').choices(['prime-paths']))
    .action(run);
}

async function run(file: string | undefined, flags: Flags): Promise<void> {
  const paths = pathsIn(flags.out);
  const path = file ?? (existsSync(paths.recording) || !existsSync(paths.suite) ? paths.recording : paths.suite);
  const { adequacy, readModel, readRecording, readRows, readSuite, terminal } = await import('../../index.ts');
  const source = await (path.endsWith('.jsonl') ? readRecording(path) : readRows(path));
  // A file that was named belongs to the model and the suite beside it.
  const { model: modelPath, suite: suitePath } = pathsIn(dirname(path));
  const model = 'events' in source || !existsSync(modelPath) ? undefined : await readModel(modelPath);
  const suite = 'tests' in source && existsSync(suitePath) ? await readSuite(suitePath) : undefined;
  const report = adequacy(source, { ...(await optionsFrom(flags)), model, suite });
  print(flags, report, (look) => terminal.formatAdequacy(report, path, look));
}
