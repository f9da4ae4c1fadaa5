import type { Actor } from '../../ripper/actor.ts';
import { DUPLICATE, FREE_TEXTS } from '../../src/criteria/inputs/index.ts';
import type { Offer, Step } from '../../src/model/action.ts';
import { CHOSEN, isLabel } from '../../src/model/fields.ts';
import { familyOf, indexOfWidget, type Widget } from '../../src/model/state.ts';

/** The step that gives the offer's field a value of the block: none if it has one, nothing if it has no such block. */
export function stepsToAssign(actor: Actor, offer: Offer, block: string, turn: number): Step[] | undefined {
  const { session, catalog } = actor;
  const stepFor = (action: Partial<Offer['action']>): Step =>
    catalog.stepFor(session.view, { ...offer, action: { ...offer.action, ...action } }, turn);
  const usual = stepFor({});
  const { state } = session.view.observation;
  const widget = state[indexOfWidget(state, usual.widget ?? '', usual.nth)];
  if (block === 'checked' || block === 'unchecked')
    return (widget?.checked === 'true') === (block === 'checked') ? [] : [usual];

  const value = block === CHOSEN ? usual.value : textFor(block, offer, widget, actor);
  if (value === undefined && block !== CHOSEN) return undefined;
  const step = stepFor(value === '' && usual.gesture === 'type' ? { gesture: 'clear', value: undefined } : { value });
  const base = usual.gesture === 'type' ? usual : baseOption(actor, offer, turn);
  return [base && base.label !== step.label ? { ...step, base } : step];
}

function textFor(block: string, offer: Offer, field: Widget | undefined, actor: Actor): string | undefined {
  if (block.startsWith('"')) return actor.catalog.given.typed(JSON.parse(block));
  if (block === DUPLICATE) return (field && textHeldAlready(field, actor)) ?? offer.action.value;
  const { blocks = [], invalid = [] } = offer.input ?? {};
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
function baseOption(actor: Actor, offer: Offer, turn: number): Step | undefined {
  const [{ session, catalog }, { input }] = [actor, offer];
  const options = optionsBeside(offer, actor);
  const given = input && catalog.given.baseOf(input.field);
  const base = input && options.find((other) => (given ? isLabel(given, other.input?.option) : other.duty === 'fills'));
  return base && catalog.stepFor(session.view, base, turn);
}

/** The offers for the same field of the same form: the options of a list, or the buttons of a radio group. */
export function optionsBeside({ form, input }: Offer, { session }: Actor): Offer[] {
  return session.view.offers.filter((other) => other.form === form && other.input?.field === input?.field);
}
