import { mapTexts } from '../model/collections.ts';
import { GuiripError } from '../model/errors.ts';
import { sendable } from './headers.ts';
import type { Config } from './schema.ts';

export const VARIABLE = /\$\{(\w+)\}/g;

/** The config with the environment's values for each `${NAME}`, and those values. A reset command has its shell for that. */
export function withEnvironment(config: Config, environment: NodeJS.ProcessEnv): { config: Config; values: string[] } {
  const values: string[] = [];
  const expand = (text: string): string =>
    text.replace(VARIABLE, (_, name: string) => {
      const value = environment[name];
      if (!value)
        throw new GuiripError(
          'bad-config',
          `The config uses \${${name}}, which is not set. Set it in the environment.`,
        );
      values.push(value);
      return value;
    });
  const { login, http, setup, reset } = config;
  const expanded = mapTexts({ login, http, setup, ...(reset && addressOf(reset) && { reset }) }, expand);
  const headers = sendable(expanded.http.headers);
  return { config: { ...config, ...expanded, http: { ...expanded.http, headers } }, values };
}

/** The URL or the path that a reset posts to; undefined for a command. */
export function addressOf(reset: string): string | undefined {
  return /^(?:POST\s+|(?=https?:\/\/))(\S+)$/i.exec(reset.trim())?.[1];
}
