import { isDeepStrictEqual } from 'node:util';
import { uniq } from 'es-toolkit/array';
import { GuiripError } from '../model/errors.ts';
import { CORE_PROPERTIES } from '../model/properties/index.ts';
import type { PageSetup, SnapshotSettings, Typing } from '../model/stored-settings.ts';
import type { Recording, Snapshot } from '../model/suite.ts';
import type { Options } from './options.ts';
import { type Config, heldStill, mayHoldStill } from './schema.ts';

/** The page settings with which files of format version 1 were made by default. They never change. */
const VERSION_1 = {
  date: '2025-06-16T10:30:00Z',
  page: { timeZone: 'UTC', locale: 'en-US', viewport: { width: 1280, height: 720 } },
};

/** What a file that is made with this config stores of it. */
export function settingsToStore(config: Config): SnapshotSettings {
  const { properties, ignoreRegions } = config.compare;
  const { timeZone, locale, viewport } = config.page;
  return { properties, ignoreRegions, page: { ...heldStill(config), timeZone, locale, viewport } };
}

export function typingOf({ settings }: Recording): Typing {
  return settings?.typing ?? 'last-key';
}

/**
 * The options, with the settings that the file was made with in place of the defaults. `config` is the same options,
 * parsed. An option that contradicts the file is refused.
 */
export function withStoredSettings<T extends Options>(options: T, config: Config, file: Recording | Snapshot): T {
  const stored = file.settings ?? settingsOfVersion1(options, config);
  const [kind, command] = 'tests' in file ? ['recording', 'record'] : ['snapshot', 'snapshot'];
  const refuse = (problem: string, remedy: string): Error =>
    new GuiripError('bad-config', `The config ${problem}. Remove ${remedy}, or run "guirip ${command}" again.`);

  const properties = options.compare?.properties ?? stored.properties;
  const lacking = properties.filter((property) => !stored.properties.includes(property)).join(', ');
  if (lacking)
    throw refuse(`compares ${lacking}, which the ${kind} was made without`, `${lacking} from compare.properties`);

  const { page } = settingsToStore(config);
  const key = differingKeys(page, stored.page).find((one) => options.page?.[one] !== undefined);
  if (key) {
    const [given, made] = [page, stored.page].map((setup) => JSON.stringify(setup[key]));
    throw refuse(`sets page.${key} to ${given}, and the ${kind} was made with ${made}`, `page.${key}`);
  }

  // A region may be added for what only the candidate shows.
  const ignoreRegions = uniq([...stored.ignoreRegions, ...config.compare.ignoreRegions]);
  return { ...options, compare: { ...options.compare, properties, ignoreRegions }, page: stored.page };
}

export function differingKeys(one: PageSetup, other: PageSetup): (keyof PageSetup)[] {
  return (Object.keys(one) as (keyof PageSetup)[]).filter((key) =>
    key === 'date'
      ? !Object.is(Date.parse(one.date || ''), Date.parse(other.date || ''))
      : !isDeepStrictEqual(one[key], other[key]),
  );
}

/** Such a file stores no settings. It is taken to be made with the user's config, and the defaults of that version. */
function settingsOfVersion1(options: Options, config: Config): SnapshotSettings {
  const { page, ignoreRegions } = settingsToStore(config);
  const given = Object.entries(page).filter(([key]) => options.page?.[key as keyof PageSetup] !== undefined);
  const mayHold = mayHoldStill(config);
  return {
    properties: options.compare?.properties?.includes('box') ? [...CORE_PROPERTIES, 'box'] : [...CORE_PROPERTIES],
    ignoreRegions,
    page: { date: mayHold && VERSION_1.date, seededRandom: mayHold, ...VERSION_1.page, ...Object.fromEntries(given) },
  };
}
