import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { mapValues } from 'es-toolkit/object';
import { isSeq } from 'yaml';
import { GuiripError, type KeyPath } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';
import { readText, systemReason } from '../store/disk.ts';
import { validate } from '../store/validate.ts';
import { atLine, YamlSource } from '../store/yaml-source.ts';
import { defaultConfigIn } from './default-file.ts';
import type { Options } from './options.ts';
import { type Config, configSchema } from './schema.ts';

/** What is typed or sent: the PIN 0047 is not 47. */
const SENT_AS_WRITTEN = [['login', 'steps'], ['setup'], ['http', 'credentials'], ['http', 'headers']];

const NAMING_EVENTS = ['events', 'groups', 'constraints', 'exclude', 'allowEvents'];

/** Checks options that a program gave, and fills in the defaults. */
export function parseConfig(input: unknown): Config {
  return validate(configSchema, input, (problem) => new GuiripError('bad-config', `In the options, ${problem}.`));
}

/** Reads the named file; without a name, the working folder's `guirip.yaml` or `guirip.yml` if there is one. */
export async function loadConfig(named: string | undefined): Promise<Options> {
  const path = named ?? defaultConfigIn('.');
  if (path === undefined) return {};
  const refuse = (problem: string, line?: number): Error =>
    new GuiripError('bad-config', `${atLine(path, line)}: ${problem}. Correct the file.`);
  const text = await readConfigText(path);
  const source = new YamlSource(text);
  for (const key of SENT_AS_WRITTEN) source.keepAsText(key);
  for (const key of serverTextsIn(source)) source.keepAsText(key);
  for (const key of NAMING_EVENTS) source.compose([key]);
  // A key whose entries are all commented out is left with null.
  const input = source.value(refuse, (_, value) => value ?? undefined) ?? {};
  // A field's values are all text, the empty one and `null` too.
  const fields = fieldsIn(input) && fieldsIn(new YamlSource(text, 'failsafe').value(refuse));
  const config = validate(configSchema, fields ? { ...input, fields } : input, (problem, at) =>
    refuse(problem, source.lineOf(at)),
  );
  const located = (file: string): string => resolve(dirname(path), file);
  const { oracles, storageState, login, forms, webServer, approvals } = config;
  return {
    ...config,
    // A recording's own settings replace the defaults of these, and not what the user wrote.
    page: writtenPart(config.page, (input as Options).page),
    compare: writtenPart(config.compare, (input as Options).compare),
    oracles: oracles.map(located),
    forms: forms.map(({ file, simulator, sources, ...form }) => ({
      ...form,
      file: located(file),
      simulator: simulator && located(simulator),
      ...(sources && { sources: mapValues(sources, (one) => ({ ...one, cwd: located(one.cwd ?? '') })) }),
    })),
    ...(storageState && typeof storageState === 'string' && { storageState: located(storageState) }),
    ...(webServer && { webServer: webServer.map((server) => ({ ...server, cwd: located(server.cwd ?? '') })) }),
    ...(approvals && { approvals: located(approvals) }),
    ...(login.module && { login: { ...login, module: located(login.module) } }),
  };
}

/** The version 1.10 is not 1.1, and `true` is a command. */
function serverTextsIn({ document }: YamlSource): KeyPath[] {
  const list = document.get('webServer');
  const servers = isSeq(list) ? list.items.map((_, index) => ['webServer', index]) : [['webServer']];
  return servers.flatMap((path) => ['env', 'install', 'build', 'cwd'].map((key) => [...path, key]));
}

function writtenPart<T extends object>(parsed: T, written: Partial<Record<keyof T, unknown>> = {}): Partial<T> {
  const entries = Object.entries(parsed).filter(([key]) => written[key as keyof T] !== undefined);
  return Object.fromEntries(entries) as Partial<T>;
}

function fieldsIn(config: unknown): unknown {
  return (config as { fields?: unknown }).fields;
}

async function readConfigText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size <= LIMITS.configBytes) return await readText(path, 'bad-config');
  } catch (error) {
    throw new GuiripError(
      'bad-config',
      `The config ${path} cannot be read (${systemReason(error)}). Correct the path.`,
    );
  }
  throw new GuiripError(
    'too-large',
    `The config ${path} is larger than ${LIMITS.configBytes / 1e6} MB. Give the path of a guirip.yaml.`,
  );
}
