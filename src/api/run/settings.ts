import type { Rules } from '../../../oracles/index.ts';
import { parseConfig } from '../../config/load.ts';
import { checkCriterion, type Options, type SuiteOptions } from '../../config/options.ts';
import type { Config } from '../../config/schema.ts';
import { withStoredSettings } from '../../config/stored-settings.ts';
import { GuiripError } from '../../model/errors.ts';
import type { Difference, Oracle } from '../../model/finding.ts';
import { CRITERIA, type Recording, type Snapshot } from '../../model/suite.ts';
import { differenceSchema } from '../../store/result.ts';
import { defaultFunctionOf } from '../../store/user-module.ts';

/** Options that the config's schema does not know, or not in the form that a program gives them. */
const NOT_CONFIG = new Set([
  ...'aim cache base stopEarly minChangeCoverage'.split(' '),
  ...'oracles headed connect browser out signal onEvent onProgress evidence minCoverage commandFlags started shard'.split(
    ' ',
  ),
  ...'criterion strength length model suite golden candidate finding recording scripts seeded matrix names to'.split(
    ' ',
  ),
]);

const differencesSchema = differenceSchema.array();

export interface Settings {
  config: Config;
  rules: Rules;
}

/** Checks the options, and fills in what they leave out. */
export function configOf(options: Options & SuiteOptions): Config {
  checkCriterion(options.criterion, CRITERIA);
  return parseConfig(Object.fromEntries(Object.entries(options).filter(([key]) => !NOT_CONFIG.has(key))));
}

/** The options under which a stored file means what it meant when it was made. */
export function optionsAsStored<T extends Options>(options: T, file: Recording | Snapshot): T {
  const hasReplies = 'tests' in file && file.tests.some(({ replies }) => replies);
  return withStoredSettings(options, configOf({ ...options, backend: hasReplies ? 'recorded' : 'live' }), file);
}

/** `files` are the stored ones whose states are to be compared. */
export async function settingsOf(options: Options, files: readonly (Recording | Snapshot)[] = []): Promise<Settings> {
  const { oracles = [] } = options;
  const config = configOf(options);
  const compare = {
    ...config.compare,
    hasPlainSecrets: files.some(({ settings }) => !settings),
    hasReads: config.backend === 'recorded',
  };
  return { config, rules: { compare, masks: [], oracles: await Promise.all(oracles.map(loadOracle)) } };
}

/** What goes wrong in a user's oracle is no fault of guirip's, and must not look like one. */
async function loadOracle(given: Oracle | string): Promise<Oracle> {
  const isPath = typeof given === 'string';
  const oracle = isPath ? await defaultFunctionOf(given, 'oracle', '(actual, expected) => differences') : given;
  const refuse = (problem: string): Error =>
    new GuiripError('bad-config', `The oracle ${isPath ? given : given.name || 'in the options'} ${problem}.`);
  const checked: Oracle = (actual, expected) => {
    let answer: unknown;
    try {
      answer = oracle(actual, expected);
    } catch (error) {
      throw refuse(`threw "${error}". Mend it`);
    }
    if (differencesSchema.safeParse(answer).success) return answer as Difference[];
    throw refuse('gave no differences. Return a list of {kind, widget, place, property}, and no promise');
  };
  // Its source tells shards and stopped runs whether they have the same oracle.
  return Object.assign(checked, { toString: (): string => String(oracle) });
}
