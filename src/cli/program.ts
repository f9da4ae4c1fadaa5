import { Command, type CommanderError } from 'commander';
import { GuiripError, VERSION } from '../light.ts';
import { adequacyCommand } from './commands/adequacy.ts';
import { approveCommand } from './commands/approve.ts';
import { checkCommand } from './commands/check.ts';
import { diffCommand } from './commands/diff.ts';
import { exportCommand } from './commands/export.ts';
import { generateCommand } from './commands/generate.ts';
import { initCommand } from './commands/init.ts';
import { inputsCommand } from './commands/inputs.ts';
import { mergeCommand } from './commands/merge.ts';
import { mutateCommand } from './commands/mutate.ts';
import { recordCommand } from './commands/record.ts';
import { reduceCommand } from './commands/reduce.ts';
import { replayCommand } from './commands/replay.ts';
import { reportCommand } from './commands/report.ts';
import { ripCommand } from './commands/rip.ts';
import { snapshotCommand } from './commands/snapshot.ts';
import { studyCommand } from './commands/study.ts';

const COMMANDS = [
  checkCommand,
  initCommand,
  ripCommand,
  generateCommand,
  recordCommand,
  replayCommand,
  snapshotCommand,
  diffCommand,
  approveCommand,
  reportCommand,
  exportCommand,
  mergeCommand,
  adequacyCommand,
  reduceCommand,
  mutateCommand,
  studyCommand,
  inputsCommand,
];

const EPILOGUE = `
A build is a URL, a folder that holds index.html, or an .html file.
Exit codes: 0 nothing found, 1 findings, 2 could not do the job.`;

/** Each command imports the library only when it runs, which keeps --help quick. */
export function createProgram(): Command {
  const program = throwingErrors(new Command('guirip'), 'guirip')
    .description('Says what behaves differently between two builds of a web app, and the shortest way to see it.')
    .version(VERSION)
    .addHelpText('afterAll', EPILOGUE);
  for (const create of COMMANDS) {
    const command = create();
    program.addCommand(throwingErrors(command, `guirip ${command.name()}`));
  }
  return program;
}

function throwingErrors(command: Command, name: string): Command {
  return command.configureOutput({ outputError: (): void => undefined }).exitOverride((error: CommanderError) => {
    if (error.exitCode === 0 || error.code === 'commander.help') throw error;
    const cause = error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase()).replace(/\n/g, ' ');
    throw new GuiripError('bad-option', `${cause.replace(/\.$/, '')}. See "${name} --help".`);
  });
}
