import { findingOf } from '../oracles/index.ts';
import type { Step } from '../src/model/action.ts';
import { unique } from '../src/model/collections.ts';
import type { Reach } from '../src/model/evidence.ts';
import type { Difference, Finding } from '../src/model/finding.ts';
import { EFFECT_ROLES, familyOf, UNDECLARED } from '../src/model/state.ts';
import type { Mask, Trace } from '../src/model/suite.ts';
import { templateOf } from '../src/model/template.ts';

/** With so many findings on one widget already, a further one more likely shares their cause than has its own. */
const FINDINGS_ON_ONE_SPOT = 2;

/** Steps, and what is wrong after the last of them. */
export interface Symptom {
  steps: readonly Step[];
  differences: Difference[];
  /** It does not come from what the steps did, or does no harm: what follows it is still worth comparing. */
  survivable: boolean;
}

/** What both builds did with the same steps. */
export interface Trial {
  expected: Trace;
  actual: Trace;
}

export interface Sighting extends Symptom {
  trial: Trial;
}

/** A finding, with what it rests on. */
export interface Case<S extends Symptom> {
  finding: Finding;
  symptom: Exported & S;
  reach: Reach;
}

/** A cause as plain data, which can be folded with those of other shards. */
export interface Exported extends Symptom {
  /** Where it comes in the order in which one run over all tests would look into its symptoms. */
  turn: number;
  /** A crash that did not come again. It counts only while the golden build has not had it. */
  isUnrepeated?: boolean;
  /** What else was put down to it. */
  alsoSeen?: Difference[];
}

interface Cause extends Exported {
  /** Every difference that was put down to it, by spot. */
  seen: Map<string, Difference>;
  /** It shows after so many different steps that its spots alone identify it. */
  widespread: boolean;
}

/** All requests stand in one place, as do all downloads, so those are told apart by name. */
export function spotOf({ place, property, widget }: Difference): string {
  const isEffect = (EFFECT_ROLES as readonly string[]).includes(place);
  return `${isEffect ? templateOf(widget) : place}\n${property}`;
}

export function familySpotOf(difference: Difference): string {
  return spotOf({ ...difference, place: familyOf(difference) });
}

/** A mask spells an effect's name in another way than a spot does, so there the role decides. */
export function mayHide(mask: Mask, familySpot: string): boolean {
  const [place = '', property] = familySpot.split('\n');
  const role = EFFECT_ROLES.find((one) => mask.place.startsWith(`${one} `));
  return property === mask.property && (role ? place.startsWith(role) : place === familyOf(mask));
}

/** The same wrong value for the same right one is one cause, wherever it shows. A yes or a no says too little for that. */
export function signatureOf({ property, expected, actual, widget }: Difference): string {
  const isYesOrNo = property === 'presence' || property === 'order' || UNDECLARED.has(property);
  return JSON.stringify([property, expected, actual, isYesOrNo ? widget : '']);
}

/** Folds symptoms into causes, so that each is reported once. */
export class Causes<S extends Symptom = Sighting> {
  private causes: (Cause & S)[] = [];
  private readonly standing = new Set<string>();

  get count(): number {
    return this.causes.length;
  }

  cases(alreadyThere: readonly Finding[] = []): Case<S>[] {
    const golden = new Set(alreadyThere.flatMap(({ differences }) => differences.map(spotOf)));
    const counts = ({ isUnrepeated, differences }: Cause): boolean =>
      !isUnrepeated || differences.some((difference) => !golden.has(spotOf(difference)));
    return this.causes.filter(counts).map((cause) => {
      const alsoSeen = [...cause.seen.values()];
      return {
        finding: findingOf(cause.steps, cause.differences),
        symptom: { ...cause, alsoSeen },
        reach: { spots: unique(alsoSeen.map(familySpotOf)).sort(), knocksOn: !cause.survivable },
      };
    });
  }

  /** Whether the difference is reported already, and a test can go on past it. */
  isStanding(difference: Difference, steps: readonly Step[]): boolean {
    if (this.standing.has(signatureOf(difference))) return true;
    return this.causes.some(
      (cause) =>
        cause.survivable &&
        occursIn(cause.steps, steps) &&
        cause.differences.some((known) => spotOf(known) === spotOf(difference)),
    );
  }

  /** Whether these steps run into a known hang, which would only cost its time limit again. */
  hangsOn(steps: readonly Step[]): boolean {
    return this.causes.some(
      (cause) => cause.differences.some(({ property }) => property === 'hang') && occursIn(cause.steps, steps),
    );
  }

  /** Folds the symptom into a known cause if one accounts for it as it stands. A shorter way to see it is news. */
  absorb(symptom: Omit<Exported, 'turn'>): boolean {
    const cause = this.causes.find(
      (known) => !known.survivable && known.steps.length <= symptom.steps.length && accountsFor(known, symptom),
    );
    if (cause) putDownTo(cause, symptom.alsoSeen ?? symptom.differences);
    return cause !== undefined;
  }

  /** Adds a symptom that has been confirmed and shrunk. */
  add(symptom: Exported & S): void {
    const { alsoSeen: shown = symptom.differences } = symptom;
    if (symptom.survivable) for (const difference of symptom.differences) this.standing.add(signatureOf(difference));
    const peers = this.causes.filter(
      (known) =>
        known.survivable === symptom.survivable &&
        (!known.isUnrepeated === !symptom.isUnrepeated || sharesSpot(known, symptom)),
    );
    const neighbours = peers.filter((known) => sharesFamily(known, symptom));
    const crowded = neighbours.length >= FINDINGS_ON_ONE_SPOT ? neighbours[0] : undefined;
    if (crowded) crowded.widespread = true;
    const [cause = crowded, ...twins] = peers.filter((known) => isRelated(known, symptom));
    if (!cause) {
      const seen = new Map(shown.map((difference) => [spotOf(difference), difference]));
      this.causes.push({ ...symptom, seen, widespread: false });
      return;
    }
    // A shorter symptom may show that two findings were one.
    this.causes = this.causes.filter((known) => !twins.includes(known));
    putDownTo(cause, [...shown, ...twins.flatMap((twin) => [...twin.seen.values()])]);
    const isUnrepeated = [cause, symptom, ...twins].every((one) => one.isUnrepeated);
    const isBetter =
      !cause.isUnrepeated === !symptom.isUnrepeated ? symptom.steps.length < cause.steps.length : cause.isUnrepeated;
    Object.assign(cause, isBetter && symptom, { isUnrepeated });
  }
}

function putDownTo(cause: Cause, differences: Difference[]): void {
  for (const difference of differences) cause.seen.set(spotOf(difference), difference);
}

function sharesSpot(cause: Cause, symptom: Symptom): boolean {
  if (cause.widespread) return sharesFamily(cause, symptom);
  return symptom.differences.some((difference) => cause.seen.has(spotOf(difference)));
}

/** On the same widgets or on their like siblings, such as the cells of a grid. */
function sharesFamily(cause: Cause, { differences }: Symptom): boolean {
  const families = new Set([...cause.seen.values()].map(familySpotOf));
  return differences.some((difference) => families.has(familySpotOf(difference)));
}

function accountsFor(cause: Cause, symptom: Symptom): boolean {
  // It may yet be withdrawn, and must take nothing else with it.
  if (cause.isUnrepeated) return symptom.differences.every((difference) => cause.seen.has(spotOf(difference)));
  const triggered = occursIn(cause.steps, symptom.steps);
  const sameEnd = cause.steps.at(-1)?.event === symptom.steps.at(-1)?.event;
  const selfNamed = symptom.differences.every(({ kind }) => kind !== 'state');
  return sharesSpot(cause, symptom) ? triggered || sameEnd || selfNamed || cause.widespread : triggered && sameEnd;
}

/** For two shortest sequences: one needs all of the other, or they set the same scene for the same widgets. */
function isRelated(cause: Cause, symptom: Symptom): boolean {
  if (cause.survivable) return sharesSpot(cause, symptom) && cause.steps.at(-1)?.event === symptom.steps.at(-1)?.event;
  if (accountsFor(cause, symptom) || occursIn(cause.steps, symptom.steps) || occursIn(symptom.steps, cause.steps))
    return true;
  const scene = cause.steps.slice(0, -1);
  const wrongAlike = cause.differences.some((known) =>
    symptom.differences.some((other) => signatureOf(known) === signatureOf(other)),
  );
  return sharesSpot(cause, symptom) && scene.length > 0 && wrongAlike && occursIn(scene, symptom.steps);
}

/** Whether the events of `part` occur in `whole` in their order, with or without others between. */
export function occursIn(part: readonly Step[], whole: readonly Step[]): boolean {
  let matched = 0;
  for (const { event } of whole) if (event === part[matched]?.event) matched++;
  return matched === part.length;
}
