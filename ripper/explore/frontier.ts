import { type AvailableAction, nameOfAction } from '../../src/model/action.ts';
import { getOrCreate } from '../../src/model/collections.ts';
import { hasRole, identityOf } from '../../src/model/identity.ts';
import { mayBeValueOfPicker } from './choices.ts';
import { pathOf } from './known-routes.ts';

/** Of many like widgets, no more are tried once this many in a row have led to nothing new. */
const PATIENCE = { speculative: 4, links: 6, controls: 40, choices: 3, twins: 2 };

/** A run no longer than this is tried whole. */
const SHORT_RUN = 12;

const NAME_START = 4;

/** What trying like widgets has shown. */
export interface TryCounts {
  members: number;
  tried: number;
  /** How many in a row have led to nothing new. */
  withoutNews: number;
  hasEvent: boolean;
  /** What the first few changed, if they went away on being used, as a picker's values do. */
  choseFor: readonly (string | undefined)[];
}

export interface TryOutcome {
  isEvent: boolean;
  ledToNews: boolean;
  choseFor: string | undefined;
}

/** The keys under which an action is counted. */
interface CountKeys {
  /** With its siblings. */
  siblings: string;
  /** With the siblings whose names begin as its does, such as the headers that sort a table. */
  namesakes: string;
  /** With itself on other pages, and for a link with those to the same path. */
  twins: string;
}

export interface FrontierData {
  waiting: [string, AvailableAction][];
  counts: [string, TryCounts][];
}

const NO_TRIES: TryCounts = { members: 0, tried: 0, withoutNews: 0, hasEvent: false, choseFor: [] };
const countKeys = new WeakMap<AvailableAction, CountKeys>();

function countKeysOf(available: AvailableAction): CountKeys {
  return getOrCreate(countKeys, available, () => {
    const { action, family, form, leadsTo } = available;
    const siblings = `${action.gesture} ${action.gesture === 'key' ? action.value : action.stay} ${family}`;
    return {
      siblings,
      namesakes: `${siblings} ${identityOf(available).name?.slice(0, NAME_START) ?? action.widget}`,
      twins: leadsTo && !available.speculative ? pathOf(leadsTo) : `${nameOfAction(action)} ${family} ${form}`,
    };
  });
}

/** The actions that have been seen and wait to be tried, and what trying their likes has shown. */
export class Frontier {
  readonly waiting: Map<string, AvailableAction>;
  private readonly counts: Map<string, TryCounts>;

  constructor(data?: FrontierData) {
    this.waiting = new Map(data?.waiting);
    this.counts = new Map(data?.counts);
  }

  toData(): FrontierData {
    return { waiting: [...this.waiting], counts: [...this.counts] };
  }

  countsOf(available: AvailableAction, among: keyof CountKeys): TryCounts {
    return this.counts.get(countKeysOf(available)[among]) ?? NO_TRIES;
  }

  add(id: string, available: AvailableAction): void {
    this.waiting.set(id, available);
    this.update(available, ({ members }) => ({ members: members + 1 }));
  }

  noteTry(available: AvailableAction, { isEvent, ledToNews, choseFor }: TryOutcome): void {
    this.update(available, (counts) => ({
      tried: counts.tried + 1,
      withoutNews: ledToNews ? 0 : counts.withoutNews + 1,
      hasEvent: counts.hasEvent || isEvent,
      choseFor: [...counts.choseFor, choseFor].slice(0, PATIENCE.choices),
    }));
  }

  /** Takes out the actions of like widgets of which enough have been tried. */
  takeAlike(): [string, AvailableAction][] {
    const alike = [...this.waiting].filter(([, available]) => this.isSampled(available));
    for (const [id] of alike) this.waiting.delete(id);
    return alike;
  }

  private isSampled(available: AvailableAction): boolean {
    const { members, tried, withoutNews, hasEvent, choseFor } = this.countsOf(available, 'siblings');
    const { speculative, leadsTo, action } = available;
    const areValues =
      tried >= PATIENCE.choices &&
      (hasRole(available, 'option') || choseFor.every((one) => one && one === choseFor[0]));
    if (areValues && mayBeValueOfPicker(available, members)) return true;
    if (speculative && this.countsOf(available, 'twins').withoutNews >= PATIENCE.twins) return true;
    const patience = speculative && !hasEvent ? PATIENCE.speculative : leadsTo ? PATIENCE.links : PATIENCE.controls;
    // Any text may be a button, but few have a second gesture, and like ones agree on that.
    const isLongShot = speculative === true && (action.gesture !== 'click' || action.stay === true);
    return (members > SHORT_RUN || isLongShot) && withoutNews >= patience;
  }

  private update(available: AvailableAction, change: (counts: TryCounts) => Partial<TryCounts>): void {
    for (const key of Object.values(countKeysOf(available))) {
      const counts = this.counts.get(key) ?? NO_TRIES;
      this.counts.set(key, { ...counts, ...change(counts) });
    }
  }
}
