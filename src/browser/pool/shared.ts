import { omit } from 'es-toolkit/object';
import { matcherOf } from '../../config/event-names.ts';
import type { Config } from '../../config/schema.ts';
import { getOrCreate } from '../../model/collections.ts';
import { type Property, SCREEN_PROPERTIES } from '../../model/properties/index.ts';
import { type Widget, withLiveFieldsHidden } from '../../model/state.ts';
import type { Typing } from '../../model/stored-settings.ts';
import { WeakValueMap } from '../../model/weak-value-map.ts';
import { Excludes } from '../../safety/excludes.ts';
import { Secrets } from '../../safety/secrets.ts';
import { Throttle } from '../network/throttle.ts';

/** What all tabs of a run share. */
export class Shared {
  /** Polls and streams that no step waits for, and the events whose steps wait longer. */
  readonly background = new Set<string>();
  readonly secrets = new Secrets();
  readonly throttle: Throttle;
  readonly excludes: Excludes;
  /** Whether the config lets an event log out or harm the account. */
  readonly isAllowed: (event: string) => boolean;
  /** Those that are compared, and those that a recording must go on holding when changes are approved into it. */
  readonly properties: Set<Property>;
  typing: Typing = 'each-key';
  replaysVersion1 = false;
  gestures = 0;
  /** The machine's fonts, from the first tab on. */
  fonts: string | undefined;
  onFonts: ((fonts: string) => void) | undefined;
  private readonly interned = new WeakValueMap<string, object>();

  constructor(readonly config: Config) {
    this.throttle = new Throttle(config.http.requestsPerSecond);
    this.properties = new Set(config.compare.properties);
    this.excludes = new Excludes(config);
    this.isAllowed = matcherOf(config, 'allowEvents');
  }

  /** Parses a line from a page, less its secrets. Equal lines give one object, which compares by reference. */
  intern(line: string): object {
    return getOrCreate(this.interned, line, () => {
      const value: object = this.secrets.hideIn(JSON.parse(line));
      return getOrCreate(this.interned, JSON.stringify(value), () => value);
    });
  }

  /** Hides what no file is to hold, and links a widget to its steady twin. */
  readonly prepareWidget = (widget: Widget): Widget => {
    if (!widget.steady && SCREEN_PROPERTIES.some((property) => property in widget)) {
      const steady = this.intern(JSON.stringify(omit(widget, SCREEN_PROPERTIES))) as Widget;
      Object.defineProperty(widget, 'steady', { value: withLiveFieldsHidden(steady) });
    }
    return withLiveFieldsHidden(widget);
  };

  noteFonts(fonts: string): void {
    this.fonts = fonts;
    this.onFonts?.(fonts);
  }

  /** Lines that came during a login may hold what was not yet known to be secret. */
  forgetLines(): void {
    this.interned.clear();
  }
}
