import type { Property } from './properties/index.ts';

/** What pages are loaded with. `false` leaves a setting to the browser. */
export interface PageSetup {
  date: string | false;
  seededRandom: boolean;
  timeZone: string | false;
  locale: string | false;
  viewport: { width: number; height: number };
}

/** What a snapshot was made with, defaults included, so that a new default does not change what the file means. */
export interface SnapshotSettings {
  /** Those that were compared. Noise was learned for no others. */
  properties: Property[];
  ignoreRegions: string[];
  /** A hash of how wide the machine's fonts draw a text. */
  fonts?: string;
  page: PageSetup;
}

/** With `last-key`, a text is inserted at once, but for its last character if a US keyboard has a key for that. */
export const TYPINGS = ['each-key', 'last-key'] as const;

export type Typing = (typeof TYPINGS)[number];

/** What a recording was made with. */
export interface RecordingSettings extends SnapshotSettings {
  typing: Typing;
  /** The config's `exclude`, with the user's own names for events resolved. */
  exclude: string[];
}
