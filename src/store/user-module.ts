import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GuiripError } from '../model/errors.ts';

/** The default export of a module that the config names as a `kind` of function with this `signature`. */
export async function defaultFunctionOf(
  path: string,
  kind: string,
  signature: string,
): Promise<(...given: unknown[]) => unknown> {
  const module: { default?: unknown } = await import(pathToFileURL(resolve(path)).href).catch((error: Error) => {
    throw new GuiripError(
      'bad-config',
      `The ${kind} ${path} could not be loaded (${error.message}). Mend it, or take it out of the config.`,
    );
  });
  if (typeof module.default === 'function') return module.default as (...given: unknown[]) => unknown;
  throw new GuiripError(
    'bad-config',
    `The ${kind} ${path} exports no function. Give it a default export ${signature}.`,
  );
}
