import { groupBy, uniqBy } from 'es-toolkit/array';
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
  const columns = new Set(seen.flatMap(columnsIn));
  const entries = seen.flat().map((one) => (columns.has(keyOf(inAnyRow(one))) ? inAnyRow(one) : one));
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

/**
 * The keys of the columns that have come or gone in one state. Another page of the list has other words in their cells.
 * Rows that come or go look much the same, but take their first cell with them.
 */
function columnsIn(differences: readonly Difference[]): string[] {
  const repeated = Object.values(groupBy(differences.filter(comesOrGoes), (one) => keyOf(inAnyRow(one)))).flatMap(
    ([first, ...rest]) => (first && rest.length > 1 ? first : []),
  );
  const isFirst = ({ place }: Difference): boolean => !/\[(?!1\])\d+\]$/.test(place);
  const isColumn = (cell: Difference): boolean =>
    isFirst(cell)
      ? repeated.length === 1 && /\btd > /.test(cell.place)
      : !repeated.some((other) => isFirst(other) && familyOf(other) === familyOf(cell));
  return repeated.filter(isColumn).map((cell) => keyOf(inAnyRow(cell)));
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
    minutesBetween(expected, actual),
  ]);
}

/** The clock moves both values alike, so how far they lie apart is the app's doing: 9:00 → 10:00 is not 9:00 → 23:00. */
function minutesBetween(expected: string, actual: string): number[] {
  const minutesIn = (text: string): number[] =>
    [...text.matchAll(/(?<![\w:])(\d\d?):(\d\d)\b/g)].map(([, hours, minutes]) => Number(hours) * 60 + Number(minutes));
  const [before, after] = [minutesIn(expected), minutesIn(actual)];
  return before.length === after.length ? before.map((time, index) => (after[index] ?? 0) - time) : [];
}
