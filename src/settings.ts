import type { Rules } from '../oracles/index.ts';
import type { Config } from './model/config.ts';
import { parseConfig } from './model/files/index.ts';
import type { Oracle } from './model/finding.ts';
import type { Options } from './model/options.ts';
import { defaultFunctionOf } from './user-module.ts';

/** Options that the config's schema does not know, or not in the form that a program gives them. */
const NOT_CONFIG = new Set(
  'oracles headed connect onProgress criterion strength length model suite golden finding recording scripts seeded matrix'.split(
    ' ',
  ),
);

export interface Settings {
  config: Config;
  rules: Rules;
}

/** Checks the options, and fills in what they leave out. */
export function configOf(options: Options): Config {
  return parseConfig(Object.fromEntries(Object.entries(options).filter(([key]) => !NOT_CONFIG.has(key))));
}

export async function settingsOf(options: Options): Promise<Settings> {
  const { oracles = [] } = options;
  const config = configOf(options);
  return { config, rules: { compare: config.compare, masks: [], oracles: await Promise.all(oracles.map(loadOracle)) } };
}

async function loadOracle(oracle: Oracle | string): Promise<Oracle> {
  if (typeof oracle === 'function') return oracle;
  return (await defaultFunctionOf(oracle, 'oracle', '(actual, expected) => differences')) as Oracle;
}
