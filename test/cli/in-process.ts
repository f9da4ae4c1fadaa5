import { mock } from 'node:test';
import { test } from '@playwright/test';
import { reportFailure } from '../../src/cli/failure.ts';
import { createProgram } from '../../src/cli/program.ts';

/**
 * Like `guirip` in `run.ts`, but in this process, which saves the second that Node takes to load guirip and Playwright.
 * It borrows the process's working folder and output, so only one call may run at a time.
 */
export async function guirip(line: string) {
  const output = { stdout: '', stderr: '' };
  const writes = Object.keys(output).map((name) =>
    mock.method(process[name], 'write', (text) => {
      output[name] += text;
      return true;
    }),
  );
  const words = [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);
  const folder = process.cwd();
  const isJson = line.includes('--json');
  process.chdir(test.info().outputPath());
  try {
    await createProgram().parseAsync(words, { from: 'user' });
  } catch (error) {
    reportFailure(error, isJson);
  } finally {
    process.chdir(folder);
    for (const write of writes) write.mock.restore();
  }
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, ...output, json: isJson ? JSON.parse(output.stdout) : undefined };
}
