import { countBy, uniqBy } from 'es-toolkit/array';
import type { ApprovedChange, ApprovedDifference } from '../../src/model/approvals.ts';
import type { Difference, Finding } from '../../src/model/finding.ts';
import { EFFECT_ROLES, familyOf } from '../../src/model/state.ts';
import { withoutTypedWords } from '../../src/model/template.ts';
import { withoutTimesOfDay } from '../masks/stable.ts';

/** Finds the approved change that a difference is, by its values. The steps that showed it play no part. */
export class Approvals {
  private readonly byKey = new Map<string, ApprovedChange>();

  constructor(changes: readonly ApprovedChange[]) {
    for (const change of changes)
      for (const difference of change.differences) this.byKey.set(keyOf(difference), change);
  }

  of(difference: Difference): ApprovedChange | undefined {
    if (this.byKey.size === 0) return undefined;
    // A step cannot be taken on a widget that is meant to be gone or disabled.
    const reasons = difference.kind === 'unreachable' ? obstaclesTo(difference) : [];
    const keys = [difference, ...(comesOrGoes(difference) ? [inAnyRow(difference)] : []), ...reasons].map(keyOf);
    return keys.map((key) => this.byKey.get(key)).find(Boolean);
  }
}

/** All that the finding lists, each once. */
export function approvalOf({ id, title, summary, differences, folded = [] }: Finding): ApprovedChange {
  const seen = [differences, ...folded.map((one) => one.differences)];
  // Several at one place in one state are the cells of a column, and another page of the list has other words in them.
  const columns = new Set(
    seen.flatMap((some) => {
      const counts = countBy(some.filter(comesOrGoes), (one) => keyOf(inAnyRow(one)));
      return Object.keys(counts).filter((key) => (counts[key] ?? 0) > 2);
    }),
  );
  const isOneColumn = columns.size === 1;
  const entries = seen.flat().map((one) => (isOneColumn && columns.has(keyOf(inAnyRow(one))) ? inAnyRow(one) : one));
  return {
    id,
    title: title ?? summary,
    differences: uniqBy(entries, keyOf).map(({ widget, property, expected, actual, place }) => ({
      widget,
      property,
      expected,
      actual,
      place,
    })),
  };
}

function comesOrGoes({ property, place }: ApprovedDifference): boolean {
  return property === 'presence' && !(EFFECT_ROLES as readonly string[]).includes(place);
}

function inAnyRow(difference: ApprovedDifference): ApprovedDifference {
  return { ...difference, widget: `${difference.widget.split(' ')[0]} *` };
}

function obstaclesTo({ widget, place }: Difference): ApprovedDifference[] {
  const gone = { widget, place, property: 'presence', expected: 'present', actual: 'absent' };
  return [gone, inAnyRow(gone), { widget, place, property: 'enabled', actual: 'false' }];
}

/** What guirip types, and the time on the page's clock, depend on the step's number. */
function keyOf({ widget, place, property, expected = '', actual = '' }: ApprovedDifference): string {
  const where = widget.endsWith(' *') ? place : familyOf({ place });
  return JSON.stringify([
    where,
    property,
    [widget, expected, actual].map((text) => withoutTimesOfDay([withoutTypedWords(text)])),
  ]);
}
