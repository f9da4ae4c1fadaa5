import type { Session } from '../../src/browser/runner.ts';
import type { AvailableAction } from '../../src/model/action.ts';
import { hasRole } from '../../src/model/identity.ts';
import { firstChoice } from './choices.ts';
import type { ModelBuilder } from './model-builder.ts';

const MOST_FIELDS = 40;

export const ESCAPE = 'press Escape';

/** Performs events by name, among the actions that are available now. */
export class Actor {
  constructor(
    readonly session: Session,
    readonly modelBuilder: ModelBuilder,
  ) {}

  available(id: string): AvailableAction | undefined {
    return this.modelBuilder.actionsOf(this.session.view).get(id);
  }

  canDo(id: string): boolean {
    return !this.session.ended && this.modelBuilder.open(this.session.view, id) !== undefined;
  }

  /** `value` is typed in place of the field's sample. */
  async do(id: string, rowOffset = 0, value?: string): Promise<boolean> {
    const { view } = this.session;
    const available = this.modelBuilder.open(view, id);
    if (!available) return false;
    const valued = value ? { ...available, action: { ...available.action, value } } : available;
    return this.session.take(this.modelBuilder.stepFor(view, valued, rowOffset));
  }

  /** Fills the event's form and performs it, on the kind of row where that uncovered the `next` event. */
  async doOnWayTo(id: string, next: string | undefined): Promise<boolean> {
    await this.fillFormOf(id);
    const rowOffset = this.available(id)?.rowKinds?.indexOf(this.modelBuilder.rowBefore.get(next ?? '') ?? '');
    return this.do(id, Math.max(0, rowOffset ?? 0));
  }

  /** Gives a value to each empty field of the form that the event submits, but for the `spared` widgets. */
  async fillFormOf(id: string, spared: ReadonlySet<string | undefined> = new Set()): Promise<void> {
    const { formRole, form } = this.available(id) ?? {};
    if (formRole !== 'submits' || !this.modelBuilder.needsFilling(id)) return;
    const tried = new Set(spared);
    // A value may bring up further fields, so the form is read again after each.
    for (let count = 0; count < MOST_FIELDS && this.available(id); count++) {
      const next = [...this.modelBuilder.actionsOf(this.session.view)].find(
        ([field, available]) =>
          available.formRole === 'fills' &&
          available.form === form &&
          !tried.has(available.action.widget) &&
          this.modelBuilder.events.get(field)?.accepts !== '' &&
          this.canDo(field),
      );
      if (!next) return;
      tried.add(next[1].action.widget);
      await this.fill(next[0]);
    }
  }

  protected hasOpenWindow(kind: 'menu' | 'dialog'): boolean {
    const windowsIn = (actions: readonly AvailableAction[]): Set<string | undefined> =>
      new Set(
        actions.flatMap(({ container, access }) =>
          container?.kind === kind && access !== 'covered' ? container.name : [],
        ),
      );
    const always = windowsIn(this.session.views[0]?.actions ?? []);
    return [...windowsIn(this.session.view.actions)].some((name) => !always.has(name));
  }

  /** Closes what is open, if there is anything and the last step has not just tried to. */
  protected async escape(): Promise<boolean> {
    const { actions } = this.session.view;
    const isCovered = actions.filter(({ access }) => access === 'covered').length > actions.length / 2;
    const isOpen = isCovered || this.hasOpenWindow('menu') || this.hasOpenWindow('dialog');
    return isOpen && this.session.steps.length > 0 && this.session.steps.at(-1)?.event !== ESCAPE && this.do(ESCAPE);
  }

  /** A picker takes no value until one of those that it brings up is chosen. */
  private async fill(field: string): Promise<void> {
    const available = this.available(field);
    if (!available) return;
    const { widget, gesture } = available.action;
    // A field that refers to a record lists the records, and finds none for a word of ours.
    if (gesture === 'type' && hasRole(available, 'combobox')) {
      const opening = this.modelBuilder.idOf({ ...available, action: { gesture: 'click', widget } });
      if (await this.choose(opening, (choice) => hasRole(choice, 'option'))) return;
    }
    await this.choose(field, () => true);
  }

  /** Performs an event, and chooses a value among those that it brings up. */
  private async choose(event: string, fits: (choice: AvailableAction) => boolean): Promise<boolean> {
    const before = this.session.view;
    await this.do(event);
    const { view } = this.session;
    const choice = firstChoice(this.modelBuilder.newlyOpen(before, view).filter(fits), view.observation.state);
    return choice !== undefined && this.do(this.modelBuilder.idOf(choice));
  }
}
