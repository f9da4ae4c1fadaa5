import { areSame, getOrCreate } from '../../model/collections.ts';
import type { LayoutFault } from '../../model/properties/shared/screen.ts';
import { type Branch, joined } from '../widgets/branch.ts';
import { clippingOf } from './clipping.ts';
import { type Containment, type Containments, type Layer, stateOf } from './containment.ts';
import { maybeSubject, type Subject, subjectOf } from './subjects.ts';

export interface Measured extends Subject {
  /** What the containers around it do to it. */
  clipping: LayoutFault | undefined;
}

interface ElementMeasures {
  box: number[];
  around: unknown[];
  subjects: readonly Measured[];
  layers: Layer[];
}

let known = new WeakMap<Branch, ElementMeasures>();
let lastFloats: unknown[] = [];

/** Where the widgets are drawn. A branch that has neither changed nor moved is not measured again. */
export function measure(tree: Branch, containments: Containments): readonly Measured[] {
  const floats = tree.watches.filter(({ isFloat }) => isFloat).flatMap(({ value }) => value);
  if (!areSame(floats, lastFloats)) [known, lastFloats] = [new WeakMap(), floats];
  const states = new Map<Containment, unknown[]>();

  function subjectsIn(branch: Branch, parent: Element): readonly Measured[] {
    if (!branch.outer.isTracked || !branch.isSelfContained) return measureAnew(branch);
    const { x, y, width, height } = branch.element.getBoundingClientRect();
    const box = [x, y, width, height];
    const containment = containments.of(parent);
    const around = getOrCreate(states, containment, () => stateOf(containment));
    const last = known.get(branch);
    if (last && areSame(last.box, box) && areSame(last.around, around)) {
      for (const { element } of last.layers) containments.of(element);
      return last.subjects;
    }
    const earlier = containments.layers.length;
    const subjects = measureAnew(branch);
    known.set(branch, { box, around, subjects, layers: containments.layers.slice(earlier) });
    return subjects;
  }

  function measureAnew({ element, widget, widgets, branches }: Branch): readonly Measured[] {
    const own = widget && maybeSubject(widget) && subjectOf(widget, widgets, containments);
    // An empty box is no subject, and may cover one.
    if (widget?.role === 'box' && !widget.plain) containments.of(element);
    const inside = (branch: Branch): readonly Measured[] =>
      branch.widgets.length > 0 ? subjectsIn(branch, element) : [];
    return joined(own ? [{ ...own, clipping: clippingOf(own) }] : [], branches, inside);
  }

  return subjectsIn(tree, tree.element);
}
