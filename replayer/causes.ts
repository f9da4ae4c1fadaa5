import { findingOf } from '../oracles/index.ts';
import type { Step } from '../src/model/action.ts';
import type { Difference, Finding } from '../src/model/finding.ts';
import { EFFECT_ROLES, familyOf } from '../src/model/state.ts';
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

interface Cause extends Symptom {
  spots: Set<string>;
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

/** The same wrong value for the same right one is one cause, wherever it shows. */
function signatureOf({ property, expected, actual, widget }: Difference): string {
  return JSON.stringify([property, expected, actual, property === 'presence' || property === 'order' ? widget : '']);
}

/** Folds symptoms into causes, so that each is reported once. */
export class Causes {
  private readonly causes: Cause[] = [];
  private readonly standing = new Set<string>();

  get count(): number {
    return this.causes.length;
  }

  findings(): Finding[] {
    return this.causes.map(({ steps, differences }) => findingOf(steps, differences));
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

  /** Folds the symptom into a known cause if one accounts for it as it stands. */
  absorb(symptom: Symptom): boolean {
    const cause = this.causes.find((known) => !known.survivable && accountsFor(known, symptom));
    if (cause) for (const difference of symptom.differences) cause.spots.add(familySpotOf(difference));
    return cause !== undefined;
  }

  /** Adds a symptom that has been confirmed and shrunk. */
  add(symptom: Symptom): void {
    const spots = new Set(symptom.differences.map(familySpotOf));
    if (symptom.survivable) for (const difference of symptom.differences) this.standing.add(signatureOf(difference));
    const peers = this.causes.filter((known) => known.survivable === symptom.survivable);
    const neighbours = peers.filter((known) => sharesSpot(known, symptom));
    const crowded = neighbours.length >= FINDINGS_ON_ONE_SPOT ? neighbours[0] : undefined;
    if (crowded) crowded.widespread = true;
    const cause = peers.find((known) => isRelated(known, symptom)) ?? crowded;
    if (!cause) {
      this.causes.push({ ...symptom, spots, widespread: false });
      return;
    }
    for (const spot of spots) cause.spots.add(spot);
    if (symptom.steps.length < cause.steps.length) Object.assign(cause, symptom);
  }
}

function sharesSpot(cause: Cause, { differences }: Symptom): boolean {
  return differences.some((difference) => cause.spots.has(familySpotOf(difference)));
}

function accountsFor(cause: Cause, symptom: Symptom): boolean {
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
function occursIn(part: readonly Step[], whole: readonly Step[]): boolean {
  let matched = 0;
  for (const { event } of whole) if (event === part[matched]?.event) matched++;
  return matched === part.length;
}
