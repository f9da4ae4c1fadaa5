import type { Difference, Oracle } from '../../src/model/finding.ts';
import { describeWidget, type State } from '../../src/model/state.ts';
import type { Rules } from '../rules.ts';
import { type Change, changesBetween } from './changes.ts';
import { shownValue } from './values.ts';

/** Objects to every widget that is not as the golden build showed it. */
export function stateOracle(rules: Rules): Oracle {
  return (actual, expected) =>
    changesBetween(expected.state, actual.state, rules).map((change) =>
      differenceOf(change, expected.state, actual.state),
    );
}

export function differenceOf(change: Change, expected: State, actual: State): Difference {
  const { widget, property } = change;
  return {
    kind: 'state',
    widget: describeWidget(widget),
    place: widget.place,
    property,
    ...valuesOf(change, expected, actual),
  };
}

function valuesOf(change: Change, expected: State, actual: State): Pick<Difference, 'expected' | 'actual'> {
  if (change.property === 'presence')
    return change.added ? { expected: 'absent', actual: 'present' } : { expected: 'present', actual: 'absent' };
  if (change.property === 'order')
    return { expected: positionIn(expected, change.index), actual: positionIn(actual, change.otherIndex) };
  return { expected: shownValue(change.widget, change.property), actual: shownValue(change.other, change.property) };
}

function positionIn(state: State, index: number): string {
  for (let before = index - 1; before >= 0; before--) {
    const widget = state[before];
    if (widget && !widget.plain && widget.role !== 'page') return `after ${describeWidget(widget)}`;
  }
  return 'first';
}
