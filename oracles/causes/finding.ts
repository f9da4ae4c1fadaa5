import type { Step } from '../../src/model/action.ts';
import { type Difference, FINDING_KINDS, type Finding } from '../../src/model/finding.ts';
import { shortHash } from '../../src/model/hash.ts';
import { EFFECT_ROLES, STYLE_PROPERTIES } from '../../src/model/state.ts';
import { describeDifference } from './describe.ts';

/** The lower, the more it tells. A property that is not here, such as a user's own, comes first. */
const RANKS = new Map(
  [
    ['text', 'value'],
    ['presence'],
    ['checked', 'selected', 'enabled', 'expanded', 'invalid'],
    ['url'],
    ['name', 'role'],
    ['order'],
    ['picture'],
    [...STYLE_PROPERTIES],
  ].flatMap((properties, rank) => properties.map((property) => [property, rank] as const)),
);

/** The name or picture of these is what the app put out, not the label of a control. */
const OUTPUTS = ['page', 'canvas', ...EFFECT_ROLES];

/** Whether a test can go on after this difference and still mean something. */
export function isCosmetic({ kind, property, widget }: Difference): boolean {
  if (kind !== 'state') return false;
  if (property === 'name' || property === 'picture')
    return !OUTPUTS.some((role) => `${widget} `.startsWith(`${role} `));
  return property === 'order' || property === 'role' || STYLE_PROPERTIES.has(property);
}

export function findingOf(steps: readonly Step[], differences: Difference[]): Finding {
  const rankOf = ({ property }: Difference): number => RANKS.get(property) ?? -1;
  const sorted = differences.toSorted(
    (one, other) => FINDING_KINDS.indexOf(one.kind) - FINDING_KINDS.indexOf(other.kind) || rankOf(one) - rankOf(other),
  );
  const [leading] = sorted;
  if (!leading) throw new RangeError('A finding needs at least one difference');
  const { kind, place, property } = leading;
  // A widget's other differences come with its new role.
  const role = sorted.find((one) => one.property === 'role' && one.place === place && one.widget === leading.widget);
  return {
    id: shortHash(JSON.stringify([steps.map(({ event }) => event), kind, place, property])),
    kind,
    summary: describeDifference(role ?? leading) + (sorted.length > 1 ? ` (and ${sorted.length - 1} more)` : ''),
    steps,
    differences: sorted,
  };
}
