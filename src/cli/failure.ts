import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import type { ErrorCode } from '../index.ts';
import { GuiripError, printable } from '../light.ts';
import { printJson } from './print.ts';

const COULD_NOT_DO_THE_JOB = 2;

export function reportFailure(error: unknown, json: boolean): void {
  // Commander also ends --help by throwing.
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const { code, message } = describeFailure(error);
  process.exitCode = COULD_NOT_DO_THE_JOB;
  process.stderr.write(`guirip: ${message.split('\n').map(printable).join('\n')}\n`);
  if (json) printJson({ error: { code, message } });
}

function describeFailure(error: unknown): { code: ErrorCode | 'internal'; message: string } {
  if (error instanceof GuiripError) return error;
  if (error instanceof CommanderError) return { code: 'bad-option', message: 'Name one of the commands above.' };
  return { code: 'internal', message: `This is a fault in guirip. Please report it, with this:\n${inspect(error)}` };
}
