import { findingOf, isCosmetic, RESULT } from '../../oracles/index.ts';
import type { Step } from '../../src/model/action.ts';
import type { Reach } from '../../src/model/evidence.ts';
import type { Difference, Finding } from '../../src/model/finding.ts';
import { EFFECT_ROLES, endsPage, familyOf, type Widget } from '../../src/model/state.ts';
import type { Mask, Trace } from '../../src/model/suite.ts';
import { templateOf } from '../../src/model/template.ts';
import { isMinor, titleOf } from './concern.ts';

/** What the states around a difference say of it. */
export interface TriageContext {
  /** It does not come from what the steps did, or does no harm. */
  survivable?: boolean;
  /** The app says the same thing in other words. */
  isRewording?: boolean;
  /** On both builds, its text still holds what it said before the step. */
  hasGrown?: boolean;
  /** Its widget is the one that the last step acted on. */
  onTarget?: boolean;
  /** Its widget is in one of several like rows. */
  inRow?: boolean;
  /** The two roles of its widget, where that has changed its role. */
  roles?: string;
  /** The widget, where only the candidate has it. */
  added?: Widget;
  /** The page that the golden build shows, in words. */
  page?: string;
}

export interface DifferenceInContext extends Difference {
  context?: TriageContext;
}

/** Steps, and what differs anew after the last of them. */
export interface Seen {
  steps: readonly Step[];
  differences: DifferenceInContext[];
}

export interface Symptom extends Seen {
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
  /** What else was put down to it. */
  alsoSeen?: Seen[];
}

/** The symptom with only some of its differences. Gives nothing where none is left. */
export function narrowed<S extends Symptom>(
  symptom: S,
  keep: (difference: DifferenceInContext) => boolean,
): S | undefined {
  const differences = symptom.differences.filter(keep);
  const survivable = symptom.survivable || differences.every(({ context }) => context?.survivable);
  return differences.length > 0 ? { ...symptom, differences, survivable } : undefined;
}

/** Whether what differs later in a test may follow from the symptom. Other looks or words break nothing. */
export function knocksOn({ survivable, differences }: Symptom): boolean {
  return !survivable && !differences.every(({ context }) => context?.survivable || context?.isRewording);
}

export function withoutContext({ context: _context, ...difference }: DifferenceInContext): Difference {
  return difference;
}

export function findingFrom({ steps, differences }: Seen): Finding {
  const finding = findingOf(steps, differences.map(withoutContext));
  const title = titleOf(finding, differences[0]?.context?.page);
  return { ...finding, title, ...(isMinor(differences) && { isMinor: true }) };
}

/** A difference's spot: its place and property. Requests share one place, as do downloads, so their names count too. */
export function spotOf({ place, property, widget }: Difference): string {
  const isEffect = (EFFECT_ROLES as readonly string[]).includes(place);
  return `${isEffect ? templateOf(widget) : place}\n${property}`;
}

export function isFatal({ differences }: { differences: readonly Difference[] }): boolean {
  return differences.some(({ property }) => endsPage(property));
}

export function familySpotOf(difference: Difference): string {
  return spotOf({ ...difference, place: familyOf(difference) });
}

/** A widget of the golden build's cannot be wrong or missing in a test where that build never shows its like. */
export function mayShowIn({ observations }: Trace, { differences }: Symptom): boolean {
  if (
    differences.some(
      ({ kind, property, actual }) =>
        kind !== 'state' || property === RESULT || (property === 'presence' && actual === 'present'),
    )
  )
    return true;
  const families = new Set(differences.map(familyOf));
  return observations.some(({ state }) => state.some((widget) => families.has(familyOf(widget))));
}

/** Equal for differences that say the very same. */
export function keyOf({ place, property, widget, expected, actual, context }: DifferenceInContext): string {
  return JSON.stringify([place, property, widget, expected, actual, context?.added]);
}

/** The event that a difference is listed under. A look or a label is the same whichever event brings it into view. */
export function occasionOf(difference: Difference, steps: readonly Step[]): string {
  return isCosmetic(difference) ? '' : lastEventOf(steps);
}

/** Empty for the load. */
export function lastEventOf(steps: readonly Step[]): string {
  return steps.at(-1)?.event ?? '';
}

/** A mask spells an effect's name in another way than a spot does, so there the role decides. */
export function mayHide(mask: Mask, familySpot: string): boolean {
  const [place = '', property] = familySpot.split('\n');
  const role = EFFECT_ROLES.find((one) => mask.place.startsWith(`${one} `));
  return property === mask.property && (role ? place.startsWith(role) : place === familyOf(mask));
}

/** Whether the events of `part` occur in `whole` in their order, with or without others between. */
export function occursIn(part: readonly Step[], whole: readonly Step[]): boolean {
  let matched = 0;
  for (const { event } of whole) if (event === part[matched]?.event) matched++;
  return matched === part.length;
}

/** Keeps one finding for each spot, with the fewest steps that have shown it. */
export function keepShortest(findings: Map<string, Finding>, { steps, differences }: Seen): void {
  const spot = differences[0] ? spotOf(differences[0]) : '';
  if (steps.length < (findings.get(spot)?.steps.length ?? Number.POSITIVE_INFINITY))
    findings.set(spot, findingFrom({ steps, differences }));
}
