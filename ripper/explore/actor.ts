import type { Session } from '../../src/browser/runner.ts';
import type { AvailableAction } from '../../src/model/action.ts';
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

  async do(id: string, rowOffset = 0): Promise<boolean> {
    const available = this.modelBuilder.open(this.session.view, id);
    return (
      available !== undefined && this.session.take(this.modelBuilder.stepFor(this.session.view, available, rowOffset))
    );
  }

  async doAll(ids: readonly string[]): Promise<boolean> {
    for (const id of ids) if (!(await this.do(id))) return false;
    return true;
  }

  /** Gives a value to each empty field of the form that the event submits, but for the `spared` widgets. */
  async fillFormOf(id: string, spared: ReadonlySet<string | undefined> = new Set()): Promise<void> {
    const { formRole, form } = this.available(id) ?? {};
    if (formRole !== 'submits') return;
    const tried = new Set(spared);
    // A value may bring up further fields, so the form is read again after each.
    for (let count = 0; count < MOST_FIELDS; count++) {
      const next = [...this.modelBuilder.actionsOf(this.session.view)].find(
        ([field, available]) =>
          available.formRole === 'fills' &&
          available.form === form &&
          !tried.has(available.action.widget) &&
          this.canDo(field),
      );
      if (!next) return;
      tried.add(next[1].action.widget);
      await this.fill(next[0]);
    }
  }

  /** A picker takes no value until one of those that it brings up is chosen. */
  private async fill(field: string): Promise<void> {
    const before = this.session.view;
    await this.do(field);
    const choice = firstChoice(this.modelBuilder.newlyOpen(before, this.session.view));
    if (choice) await this.do(this.modelBuilder.idOf(choice));
  }
}
