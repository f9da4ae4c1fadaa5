import type { Actor } from '../../../ripper/explore/actor.ts';
import { DUPLICATE, FREE_TEXTS } from '../../../src/criteria/inputs/index.ts';
import type { AvailableAction, Step } from '../../../src/model/action.ts';
import { CHOSEN, isLabel } from '../../../src/model/fields.ts';
import { familyOf, indexOfWidget, type Widget } from '../../../src/model/state.ts';

/** The step that gives the action's field a value of the block: none if it has one, nothing if it has no such block. */
export function stepsToAssign(
  actor: Actor,
  available: AvailableAction,
  block: string,
  rowOffset: number,
): Step[] | undefined {
  const { session, modelBuilder } = actor;
  const stepFor = (action: Partial<AvailableAction['action']>): Step =>
    modelBuilder.stepFor(session.view, { ...available, action: { ...available.action, ...action } }, rowOffset);
  const usual = stepFor({});
  const { state } = session.view.observation;
  const widget = state[indexOfWidget(state, usual.widget ?? '', usual.nth)];
  if (block === 'checked' || block === 'unchecked')
    return (widget?.checked === 'true') === (block === 'checked') ? [] : [usual];

  const value = block === CHOSEN ? usual.value : textFor(block, available, widget, actor);
  if (value === undefined && block !== CHOSEN) return undefined;
  const step = stepFor(value === '' && usual.gesture === 'type' ? { gesture: 'clear', value: undefined } : { value });
  const base = usual.gesture === 'type' ? usual : baseOption(actor, available, rowOffset);
  return [base && base.label !== step.label ? { ...step, base } : step];
}

function textFor(
  block: string,
  available: AvailableAction,
  field: Widget | undefined,
  actor: Actor,
): string | undefined {
  if (block.startsWith('"')) return actor.modelBuilder.given.typed(JSON.parse(block));
  if (block === DUPLICATE) return (field && textHeldAlready(field, actor)) ?? available.action.value;
  const { blocks = [], invalid = [] } = available.input ?? {};
  return [...blocks, ...invalid].find(({ name }) => name === block)?.value ?? FREE_TEXTS.get(block);
}

/** What a like field beside it holds, as a key of the same object does, or else what it was last given. */
function textHeldAlready(field: Widget, { session }: Actor): string | undefined {
  const isLike = (other: Widget): boolean => familyOf(other) === familyOf(field) && other.id === field.id;
  const sibling = session.view.observation.state.find((other) => isLike(other) && other.value !== field.value);
  return (
    sibling?.value || session.steps.findLast(({ gesture, widget }) => gesture === 'type' && widget === field.id)?.value
  );
}

/** Where the base option is the one that the page starts with, shrinking needs no step to go back to it. */
function baseOption(actor: Actor, available: AvailableAction, rowOffset: number): Step | undefined {
  const [{ session, modelBuilder }, { input }] = [actor, available];
  const options = optionsBeside(available, actor);
  const given = input && modelBuilder.given.baseOf(input.field);
  const base =
    input && options.find((other) => (given ? isLabel(given, other.input?.option) : other.formRole === 'fills'));
  return base && modelBuilder.stepFor(session.view, base, rowOffset);
}

/** The actions on the same field of the same form: the options of a list, or the buttons of a radio group. */
export function optionsBeside({ form, input }: AvailableAction, { session }: Actor): AvailableAction[] {
  return session.view.actions.filter((other) => other.form === form && other.input?.field === input?.field);
}
