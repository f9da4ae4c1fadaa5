import { minBy, uniq, uniqBy } from 'es-toolkit/array';
import type { Step } from '../../src/model/action.ts';
import { groupBy } from '../../src/model/collections.ts';
import { Cause, type CauseEntry, entriesOf, FIT } from './cause.ts';
import {
  type Case,
  type DifferenceInContext,
  type Exported,
  findingFrom,
  isFatal,
  keyOf,
  lastEventOf,
  narrowed,
  occursIn,
  type Seen,
  type Sighting,
  type Symptom,
  withoutContext,
} from './causes.ts';
import { byConcern } from './concern.ts';

/** An earlier event of a test, whose fault may be why a later step differs. */
export interface Trigger {
  event: string;
  cause?: Cause;
}

interface Listing {
  entry: CauseEntry;
  cause: Cause;
}

/** Folds symptoms into causes, so that each is reported once, and lists under each cause all that was put down to it. */
export class Causes<S extends Symptom = Sighting> {
  private causes: Cause<Exported & S>[] = [];
  private readonly listings = new Map<string, Listing>();

  get count(): number {
    return this.causes.length;
  }

  /** How many distinct differences have been put down to causes. */
  get listed(): number {
    return this.listings.size;
  }

  cases(): Case<S>[] {
    const byCause = groupBy(this.listings.values(), ({ cause }) => cause);
    return byConcern(this.causes.map((cause) => caseOf(cause, byCause.get(cause)?.map(({ entry }) => entry) ?? [])));
  }

  /** Whether these steps run into a known hang or page crash, which would only cost its time again. */
  hangsOn(steps: readonly Step[]): boolean {
    return this.causes.some(({ symptom }) => isFatal(symptom) && occursIn(symptom.steps, steps));
  }

  /** The symptom without the known changes that break nothing, which a test goes on past. */
  withoutHarmless<T extends Symptom>(symptom: T): T | undefined {
    const known = this.ownersOf(symptom);
    return narrowed(symptom, (difference) => known.get(difference)?.cause.knocksOn !== false);
  }

  /** The steps up to the first of a test's symptoms that is no known and harmless change. */
  firstHarmful(symptoms: readonly Symptom[]): readonly Step[] {
    return symptoms.find((symptom) => this.withoutHarmless(symptom))?.steps ?? [];
  }

  /** Puts down to the known causes what they account for, and gives what is left to look into. */
  absorb<T extends Symptom>(symptom: T): T | undefined {
    const known = this.ownersOf(symptom);
    // What else is wrong with a step that crashed follows from the crash.
    const crash = [...known.values()].find(({ entry }) => entry.difference.kind === 'crash');
    const isCrashKnown = crash && symptom.differences.every((one) => one.kind !== 'crash' || known.has(one));
    const isKnown = isCrashKnown || known.size === symptom.differences.length;
    for (const listing of known.values()) if (isKnown || !listing.cause.knocksOn) this.list(listing);
    if (isCrashKnown) this.putDown(symptom, crash.cause);
    return isKnown ? undefined : narrowed(symptom, (difference) => known.get(difference)?.cause.knocksOn !== false);
  }

  /** The faults that a test has run into before the symptom, the latest first. `earlier` is what it showed on the way. */
  triggersOf(symptom: Seen, earlier: readonly Seen[]): Trigger[] {
    const before = symptom.steps.slice(0, -1);
    const shown = earlier.flatMap((seen) =>
      entriesOf(seen).flatMap((entry) => {
        const cause = this.listings.get(entry.key)?.cause;
        return cause?.knocksOn && cause.fit(entry) > FIT.none ? { event: lastEventOf(seen.steps), cause } : [];
      }),
    );
    const faults = this.causes.filter((cause) => cause.knocksOn);
    const passed = faults.filter((cause) => occursIn(cause.steps, before));
    // Other words may be all that shows of a wrong choice. They then come up again, and the faults that need that
    // step have one cause.
    const behindWords = this.causes
      .filter((words) => !words.knocksOn && !words.symptom.survivable && occursIn(words.steps, before))
      .flatMap((words) => {
        const isEcho = entriesOf(symptom).every((entry) => words.isEchoedBy(entry));
        const due = isEcho ? [words] : faults.filter((cause) => occursIn(words.steps, cause.steps.slice(0, -1)));
        return due.map((cause) => ({ event: lastEventOf(words.steps), cause }));
      });
    const all = [...shown, ...passed.map((cause) => ({ event: lastEventOf(cause.steps), cause })), ...behindWords];
    const placeOf = (trigger: Trigger): number => before.findLastIndex(({ event }) => event === trigger.event);
    return uniqBy(all, ({ event }) => event).sort((a, b) => placeOf(b) - placeOf(a));
  }

  /** Lists the differences under the cause, except those that another accounts for. */
  putDown(seen: Seen, cause: Cause): void {
    for (const entry of entriesOf(seen)) this.list({ entry, cause: this.bestFor(entry, this.causes) ?? cause });
  }

  /** Takes a symptom as it stands, where nothing can be tried again: it is known, a knock-on, or a cause. */
  settle(symptom: Exported & S, earlier: readonly Seen[] = []): void {
    const rest = this.absorb(symptom);
    const [trigger] = rest ? this.triggersOf(rest, earlier) : [];
    if (rest && trigger?.cause) this.putDown(rest, trigger.cause);
    else if (rest) this.add(rest);
    const [first] = entriesOf(rest ?? symptom);
    const cause = first && this.listings.get(first.key)?.cause;
    for (const seen of symptom.alsoSeen ?? []) if (cause) this.putDown(seen, cause);
  }

  /** Adds a symptom that has been confirmed and shrunk, and gives the cause that it belongs to. */
  add(symptom: Exported & S): Cause {
    const fresh = new Cause(symptom);
    const [first] = fresh.own;
    // Once shrunk, it may be known, in parts even to several causes.
    const owner = first && !this.absorb(symptom) && this.listings.get(first.key)?.cause;
    if (owner) return owner;
    // A shorter symptom may show that two findings were one.
    const twins = this.causes.filter((known) => areOne(known, fresh));
    const cause = minBy([...twins, fresh], ({ steps }) => steps.length) ?? fresh;
    this.causes = uniq([...this.causes.map((known) => (twins.includes(known) ? cause : known)), cause]);
    const merged = new Set<Cause>(twins);
    for (const listing of this.listings.values()) {
      if (merged.has(listing.cause)) listing.cause = cause;
      // What passed for a knock-on may turn out to have a cause of its own.
      else if (cause.fit(listing.entry) > listing.cause.fit(listing.entry)) listing.cause = cause;
    }
    this.putDown(symptom, cause);
    return cause;
  }

  /** A shorter way to see a fault is news, so only causes that need no more steps count. */
  private ownersOf(symptom: Symptom): Map<DifferenceInContext, Listing> {
    const known = this.causes.filter((cause) => cause.symptom.survivable || cause.steps.length <= symptom.steps.length);
    const harmless = known.filter(({ knocksOn }) => !knocksOn);
    return new Map(
      (known.length > 0 ? entriesOf(symptom) : []).flatMap((entry) => {
        const cause = this.bestFor(entry, harmless) ?? this.bestFor(entry, known);
        return cause ? [[entry.difference, { entry, cause }] as const] : [];
      }),
    );
  }

  private bestFor(entry: CauseEntry, causes: readonly Cause[]): Cause | undefined {
    const fits = causes.map((cause) => cause.fit(entry));
    const best = Math.max(FIT.none, ...fits);
    return best > FIT.none ? causes[fits.indexOf(best)] : undefined;
  }

  private list({ entry, cause }: Listing): void {
    const known = this.listings.get(entry.key);
    this.listings.set(entry.key, {
      entry: known && compareSteps(known.entry.steps, entry.steps) <= 0 ? known.entry : entry,
      cause: known && known.cause.fit(entry) >= cause.fit(entry) ? known.cause : cause,
    });
  }
}

function areOne(known: Cause, fresh: Cause): boolean {
  const accountsFor = (cause: Cause, { own, steps, symptom }: Cause): boolean => {
    const fits = own.map((entry) => cause.fit(entry));
    if (fits.every((fit) => fit > FIT.none)) return true;
    if (!cause.knocksOn || symptom.survivable) return false;
    return occursIn(cause.steps, steps) || fits.some((fit) => fit >= FIT.sameEvent);
  };
  const [shorter, longer] = fresh.steps.length < known.steps.length ? [fresh, known] : [known, fresh];
  // A fault must not go into a rewording that shows beside it.
  return accountsFor(shorter, longer) || (shorter.knocksOn && accountsFor(longer, shorter));
}

/** The shorter first. The order is total, so that shards list what one run would. */
function compareSteps(one: readonly Step[], other: readonly Step[]): number {
  if (one.length !== other.length) return one.length - other.length;
  const [first = '', second = ''] = [one, other].map((steps) => steps.map(({ label }) => label).join('\n'));
  return Number(first > second) - Number(first < second);
}

function caseOf<S extends Exported>(cause: Cause<S>, listed: readonly CauseEntry[]): Case<S> {
  const own = new Set(cause.own.map(({ key }) => key));
  const others = listed
    .filter(({ key }) => !own.has(key))
    .sort((a, b) => compareSteps(a.steps, b.steps) || (a.key < b.key ? -1 : 1));
  const alsoSeen = [...groupBy(others, ({ steps }) => JSON.stringify(steps)).values()].map(
    (group): Seen => ({ steps: group[0]?.steps ?? [], differences: group.map(({ difference }) => difference) }),
  );
  const folded = alsoSeen.map(({ steps, differences }) => ({
    steps,
    differences: uniqBy(differences.map(withoutContext), keyOf),
  }));
  const all = [...cause.own, ...others];
  const added = all.flatMap(({ difference }) => difference.context?.added ?? []);
  return {
    finding: { ...findingFrom(cause.symptom), ...(folded.length > 0 && { folded }) },
    symptom: { ...cause.symptom, alsoSeen },
    reach: {
      spots: uniq(all.map(({ family }) => family)).sort(),
      knocksOn: cause.knocksOn,
      added: uniqBy(added, (widget) => JSON.stringify(widget)),
    },
  };
}
