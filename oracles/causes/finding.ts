import type { Step } from '../../src/model/action.ts';
import { deviceOf } from '../../src/model/device.ts';
import { disruptionsInWords } from '../../src/model/disruption.ts';
import { type Difference, FINDING_KINDS, type Finding } from '../../src/model/finding.ts';
import { shortHash } from '../../src/model/hash.ts';
import { hasRole } from '../../src/model/identity.ts';
import { definitionOf } from '../../src/model/properties/index.ts';
import { RANKS } from '../../src/model/properties/shared/definition.ts';
import { EFFECT_ROLES } from '../../src/model/state.ts';
import { describeDifference } from './describe.ts';

/** The name or picture of these is what the app put out, not the label of a control. */
const OUTPUTS = ['page', 'canvas', ...EFFECT_ROLES];

/** Whether a test can go on after this difference and still mean something. */
export function isCosmetic({ kind, property, widget }: Difference): boolean {
  if (kind !== 'state') return false;
  const cosmetic = definitionOf(property)?.compare.isCosmetic ?? property === 'order';
  return cosmetic === 'except on outputs' ? !hasRole(widget, ...OUTPUTS) : cosmetic;
}

/** The lower, the more it tells. A user's own property comes first. */
function rankOf({ property }: Difference): number {
  const rank = property === 'presence' || property === 'order' ? property : definitionOf(property)?.compare.rank;
  return rank ? RANKS.indexOf(rank) : -1;
}

export function findingOf(steps: readonly Step[], differences: Difference[]): Finding {
  const sorted = differences.toSorted(
    (one, other) => FINDING_KINDS.indexOf(one.kind) - FINDING_KINDS.indexOf(other.kind) || rankOf(one) - rankOf(other),
  );
  const [leading] = sorted;
  if (!leading) throw new RangeError('A finding needs at least one difference');
  const { kind, place, property } = leading;
  // A widget's other differences come with its new role.
  const role = sorted.find((one) => one.property === 'role' && one.place === place && one.widget === leading.widget);
  const device = deviceOf(steps);
  const disruptions = disruptionsInWords(steps);
  return {
    id: shortHash(JSON.stringify([steps.map(({ event }) => event), kind, place, property])),
    kind,
    summary:
      (disruptions ? `${disruptions}: ` : '') +
      describeDifference(role ?? leading) +
      (device ? ` on ${device}` : '') +
      (sorted.length > 1 ? ` (and ${sorted.length - 1} more)` : ''),
    steps,
    differences: sorted,
  };
}
