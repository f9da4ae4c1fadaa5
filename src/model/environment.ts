import { mapTexts } from './collections.ts';
import type { Config } from './config.ts';
import { GuiripError } from './errors.ts';

const VARIABLE = /\$\{(\w+)\}/g;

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
  const expanded = mapTexts({ login, http, setup, ...(reset && isAddress(reset) && { reset }) }, expand);
  return { config: { ...config, ...expanded }, values };
}

export function isAddress(reset: string): boolean {
  return /^https?:\/\/\S+$/i.test(reset);
}
