import type { Actor } from '../../../ripper/explore/actor.ts';
import type { AvailableAction, Step } from '../../../src/model/action.ts';
import { CHOSEN } from '../../../src/model/fields.ts';
import { indexOfWidget, type Widget } from '../../../src/model/state.ts';
import { drawnOption } from './forms.ts';
import { optionsBeside } from './steps.ts';

/** Notes on the steps of a row of the user's table what they give to each field, so that fewer steps still say it. */
export class TableEntry {
  /** By label, what each field held before its step. */
  readonly held: Record<string, string> = {};

  constructor(private readonly actor: Actor) {}

  noting(steps: Step[], available: AvailableAction, block: string): Step[] {
    const label = available.input?.field ?? this.openerOf(available)?.input?.field ?? '';
    this.held[label] = this.textIn(available);
    return steps.map(({ base, ...step }) => ({
      ...step,
      gives: [label, textOf(block, available)],
      ...(base && { base: { ...base, gives: [label, this.actor.modelBuilder.given.blockOf(label) ?? ''] } }),
    }));
  }

  /** A field that the table does not name stays empty where the form allows that. */
  optionalFields(): (string | undefined)[] {
    return this.actor.session.view.actions
      .filter((available) => available.action.gesture !== 'click' && !this.widgetOf(available)?.invalid)
      .map(({ action }) => action.widget);
  }

  /** The option of a list that the app draws belongs to the field that opened it. */
  private openerOf(available: AvailableAction): AvailableAction | undefined {
    const { modelBuilder } = this.actor;
    return this.actor.available(modelBuilder.paths.to(modelBuilder.idOf(available)).at(-1) ?? '');
  }

  private textIn(available: AvailableAction): string {
    const { action, input } = available;
    if (action.gesture !== 'click') return this.widgetOf(available)?.value ?? '';
    if (input && input.option === undefined) return this.widgetOf(available)?.checked ? 'checked' : 'unchecked';
    return optionsBeside(available, this.actor).find((one) => this.widgetOf(one)?.checked)?.input?.option ?? '';
  }

  private widgetOf({ action }: AvailableAction): Widget | undefined {
    const { state } = this.actor.session.view.observation;
    return state[indexOfWidget(state, action.widget ?? '')];
  }
}

function textOf(block: string, { input, action }: AvailableAction): string {
  if (block === CHOSEN) return input?.option ?? drawnOption(action.widget) ?? '';
  return block.startsWith('"') ? JSON.parse(block) : block;
}
