import { resolve } from 'node:path';
import type { Instance } from '../../src/browser/targets/build.ts';
import { PORT } from '../../src/config/web-server.ts';
import type { StartedBuilds } from '../../src/model/builds.ts';
import { GuiripError } from '../../src/model/errors.ts';
import type { InputRow } from '../../src/model/partitions.ts';
import type { ResultSource } from '../../src/model/result-source.ts';
import { CommandReader, variablesOf } from './command.ts';
import { FileReader } from './file.ts';
import { LogReader } from './log.ts';
import type { SourceReader } from './reader.ts';

export interface ReaderContext extends Partial<Pick<StartedBuilds, 'copyOf'>> {
  instance: Instance;
  inputs: InputRow;
  signal: AbortSignal;
}

/** The reader of the instance's own log, file or command. */
export function openSource(source: ResultSource, { instance, inputs, signal, copyOf }: ReaderContext): SourceReader {
  const at = locationOf(source, instance);
  const port = portOf(instance.given);
  const cwd = copyOf?.(instance.given.href, source.cwd) ?? source.cwd;
  if (source.kind === 'command') {
    const env = { ...variablesOf(inputs), GUIRIP_TARGET: instance.url, GUIRIP_PORT: port };
    return new CommandReader(at, { cwd, env }, source.timeoutMs, signal);
  }
  const path = resolve(cwd, at.replace(PORT, port));
  return source.kind === 'log' ? new LogReader(path) : new FileReader(path);
}

/** Of the addresses that fit the instance, the longest counts. */
function locationOf({ at, kind, label }: ResultSource, { given }: Instance): string {
  if (typeof at === 'string') return at;
  const address = `${given.host}${given.pathname}/`;
  const fits = (key: string): boolean =>
    key === portOf(given) || address.startsWith(`${key.replace(/^https?:\/\/|\/$/g, '')}/`);
  const [best] = Object.entries(at)
    .filter(([key]) => fits(key))
    .sort(([one], [other]) => other.length - one.length);
  if (best) return best[1];
  throw new GuiripError(
    'bad-config',
    `The config's source of "${label}" has no ${kind} for ${given.host}. Add that address under its "${kind}".`,
  );
}

function portOf({ port, protocol }: URL): string {
  return port || (protocol === 'https:' ? '443' : '80');
}
