import type { Actor } from '../../ripper/actor.ts';
import type { Offer, Step } from '../../src/model/action.ts';
import { CHOSEN } from '../../src/model/fields.ts';
import { indexOfWidget, type Widget } from '../../src/model/state.ts';
import { drawnOption } from './forms.ts';
import { optionsBeside } from './steps.ts';

/** Notes on the steps of a row of the user's table what they give to each field, so that fewer steps still say it. */
export class TableEntry {
  /** By label, what each field held before its step. */
  readonly held: Record<string, string> = {};

  constructor(private readonly actor: Actor) {}

  noting(steps: Step[], offer: Offer, block: string): Step[] {
    const label = offer.input?.field ?? this.openerOf(offer)?.input?.field ?? '';
    this.held[label] = this.textIn(offer);
    return steps.map(({ base, ...step }) => ({
      ...step,
      gives: [label, textOf(block, offer)],
      ...(base && { base: { ...base, gives: [label, this.actor.catalog.given.blockOf(label) ?? ''] } }),
    }));
  }

  /** A field that the table does not name stays empty where the form allows that. */
  optionalFields(): (string | undefined)[] {
    return this.actor.session.view.offers
      .filter((offer) => offer.action.gesture !== 'click' && !this.widgetOf(offer)?.invalid)
      .map(({ action }) => action.widget);
  }

  /** The option of a list that the app draws belongs to the field that opened it. */
  private openerOf(offer: Offer): Offer | undefined {
    const { catalog } = this.actor;
    return this.actor.offer(catalog.events.get(catalog.idOf(offer))?.path.at(-1) ?? '');
  }

  private textIn(offer: Offer): string {
    const { action, input } = offer;
    if (action.gesture !== 'click') return this.widgetOf(offer)?.value ?? '';
    if (input && input.option === undefined) return this.widgetOf(offer)?.checked ? 'checked' : 'unchecked';
    return optionsBeside(offer, this.actor).find((one) => this.widgetOf(one)?.checked)?.input?.option ?? '';
  }

  private widgetOf({ action }: Offer): Widget | undefined {
    const { state } = this.actor.session.view.observation;
    return state[indexOfWidget(state, action.widget ?? '')];
  }
}

function textOf(block: string, { input, action }: Offer): string {
  if (block === CHOSEN) return input?.option ?? drawnOption(action.widget) ?? '';
  return block.startsWith('"') ? JSON.parse(block) : block;
}
