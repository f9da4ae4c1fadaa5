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
export interface Tally {
  members: number;
  tried: number;
  /** How many in a row have led to nothing new. */
  barren: number;
  hasEvent: boolean;
  /** What the first few changed, if they went away on being used, as a picker's values do. */
  choseFor: readonly (string | undefined)[];
}

export interface TryOutcome {
  isEvent: boolean;
  ledToNews: boolean;
  choseFor: string | undefined;
}

/** The keys under which an action is tallied. */
interface Likeness {
  /** With its siblings. */
  siblings: string;
  /** With the siblings whose names begin as its does, such as the headers that sort a table. */
  namesakes: string;
  /** With itself on other pages, and for a link with those to the same path. */
  twins: string;
}

export interface FrontierData {
  waiting: [string, AvailableAction][];
  tallies: [string, Tally][];
}

const NO_TALLY: Tally = { members: 0, tried: 0, barren: 0, hasEvent: false, choseFor: [] };
const likenesses = new WeakMap<AvailableAction, Likeness>();

function likenessOf(available: AvailableAction): Likeness {
  return getOrCreate(likenesses, available, () => {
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
  private readonly tallies: Map<string, Tally>;

  constructor(data?: FrontierData) {
    this.waiting = new Map(data?.waiting);
    this.tallies = new Map(data?.tallies);
  }

  toData(): FrontierData {
    return { waiting: [...this.waiting], tallies: [...this.tallies] };
  }

  tallyOf(available: AvailableAction, among: keyof Likeness): Tally {
    return this.tallies.get(likenessOf(available)[among]) ?? NO_TALLY;
  }

  add(id: string, available: AvailableAction): void {
    this.waiting.set(id, available);
    this.update(available, ({ members }) => ({ members: members + 1 }));
  }

  noteTry(available: AvailableAction, { isEvent, ledToNews, choseFor }: TryOutcome): void {
    this.update(available, (tally) => ({
      tried: tally.tried + 1,
      barren: ledToNews ? 0 : tally.barren + 1,
      hasEvent: tally.hasEvent || isEvent,
      choseFor: [...tally.choseFor, choseFor].slice(0, PATIENCE.choices),
    }));
  }

  /** Takes out the actions of like widgets of which enough have been tried. */
  takeAlike(): [string, AvailableAction][] {
    const alike = [...this.waiting].filter(([, available]) => this.isSampled(available));
    for (const [id] of alike) this.waiting.delete(id);
    return alike;
  }

  private isSampled(available: AvailableAction): boolean {
    const { members, tried, barren, hasEvent, choseFor } = this.tallyOf(available, 'siblings');
    const { speculative, leadsTo, action } = available;
    const areValues =
      tried >= PATIENCE.choices &&
      (hasRole(available, 'option') || choseFor.every((one) => one && one === choseFor[0]));
    if (areValues && mayBeValueOfPicker(available, members)) return true;
    if (speculative && this.tallyOf(available, 'twins').barren >= PATIENCE.twins) return true;
    const patience = speculative && !hasEvent ? PATIENCE.speculative : leadsTo ? PATIENCE.links : PATIENCE.controls;
    // Any text may be a button, but few have a second gesture, and like ones agree on that.
    const isLongShot = speculative === true && (action.gesture !== 'click' || action.stay === true);
    return (members > SHORT_RUN || isLongShot) && barren >= patience;
  }

  private update(available: AvailableAction, change: (tally: Tally) => Partial<Tally>): void {
    for (const key of Object.values(likenessOf(available))) {
      const tally = this.tallies.get(key) ?? NO_TALLY;
      this.tallies.set(key, { ...tally, ...change(tally) });
    }
  }
}
