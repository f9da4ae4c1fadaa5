import type { Session } from '../../src/browser/runner.ts';
import type { AvailableAction } from '../../src/model/action.ts';
import type { Budget } from '../../src/model/budget.ts';
import type { Widget } from '../../src/model/state.ts';
import { withoutTypedWords } from '../../src/model/template.ts';
import type { View } from '../../src/model/view.ts';
import { Actor } from './actor.ts';
import type { AimedPriority } from './aimed-priority.ts';
import type { Constraints } from './constraints.ts';
import type { Learner } from './learner.ts';
import { ActionChooser, type NextAction, type WalkPlan } from './next-action.ts';
import { nextPartner } from './partners.ts';
import { OTHER_VALUES, refusedFields } from './refused-values.ts';
import { tabsToVisit, windowsToOpen } from './reopen.ts';
import { changeBetween, type StepEffect, sendsWrite } from './step-effect.ts';

/** A walk takes so many steps beyond its length for what its last change has brought up. */
const OVERRUN = 4;

/** A form that adds to its page without a server is sent so often. Taking the wrong record shows only among several. */
const RECORDS = 3;

const MOST_PARTNERS = 2;

/** A test that goes on from wherever it is to the most promising action that has not been tried. */
export class Walk extends Actor {
  readonly chooser: ActionChooser;
  private isOver = false;

  /** The learner must be the walk's own. */
  constructor(
    session: Session,
    private readonly learner: Learner,
    readonly plan: WalkPlan,
    private readonly constraints: Constraints,
    private readonly budget: Budget,
  ) {
    super(session, learner.modelBuilder);
    this.chooser = new ActionChooser(session, learner, plan);
  }

  async run(): Promise<void> {
    const { chooser, plan } = this;
    const available = this.learner.frontier.waiting.get(plan.lead);
    if (available) await this.tryOut({ id: plan.lead, available, moves: this.modelBuilder.paths.to(plan.lead) });
    while (this.mayGoOn) {
      if (chooser.followUps.size === 0 && !plan.aim) await this.tryPartners();
      await this.tryOtherRows();
      const goal = chooser.next(this.isAllowed) ?? (await this.nextAfterEscape());
      if (!goal) return;
      const leavesMenu =
        this.available(goal.moves[0] ?? goal.id)?.container?.kind !== 'menu' && this.hasOpenWindow('menu');
      await this.tryOut(leavesMenu && (await this.escape()) ? chooser.rerouted(goal) : goal);
    }
  }

  override canDo(id: string): boolean {
    return !this.isOver && super.canDo(id) && this.isAllowed(id) && this.needsOf(id).length === 0;
  }

  override async do(id: string, rowOffset = 0, value?: string): Promise<boolean> {
    const { modelBuilder, session } = this;
    const [available, before] = [this.available(id), session.view];
    if (!this.canDo(id) || !(await super.do(id, rowOffset, value))) return false;
    this.isOver = !this.learner.learnStep(session) || session.view.denied === true;
    const isChange = modelBuilder.events.has(id) && !modelBuilder.isMove(id);
    this.chooser.noteBroughtUp(isChange ? modelBuilder.newlyOpen(before, session.view) : [], available);
    return !this.isOver;
  }

  private async nextAfterEscape(): Promise<NextAction | undefined> {
    if (!(await this.escape())) return undefined;
    await this.tryOtherRows();
    return this.chooser.next(this.isAllowed);
  }

  private get mayGoOn(): boolean {
    const length = this.plan.length + (this.chooser.followUps.size > 0 ? OVERRUN : 0);
    return !this.isOver && !this.session.ended && this.session.steps.length < length && !this.budget.spent;
  }

  private get done(): string[] {
    return this.session.steps.map(({ event }) => event);
  }

  private readonly isAllowed = (id: string): boolean => this.constraints.allows(id, this.done);

  private needsOf(id: string): string[] {
    return this.constraints.needsOf(id, this.done, this.learner.claims.claimed);
  }

  private async tryOut(goal: NextAction): Promise<void> {
    const { modelBuilder, chooser } = this;
    const { id, available } = goal;
    chooser.sought.add(id);
    if (!(await this.reach(goal))) return chooser.noteMissed(id);
    const known = modelBuilder.events.size;
    await this.prepare(goal);
    // What was typed must still be there after a look at the form's other tabs.
    if (modelBuilder.events.size > known) for (const tab of tabsToVisit(this.session, modelBuilder)) await this.do(tab);
    const substitute = modelBuilder.sentEmpty.has(id) && !this.available(id) && chooser.inPlaceOf(available);
    if (substitute) return this.tryOut(substitute);
    const before = this.session.view;
    if (!(await this.do(id)) || !modelBuilder.events.has(id)) return;
    if (available.formRole === 'submits') await this.sendWithOtherValues(goal);
    if (!modelBuilder.isMove(id)) await this.doOnLastRow(id);
    if (chooser.aimed) await this.afterAimedStep(id, chooser.aimed);
    else await (modelBuilder.isMove(id) ? this.afterMove(id, before) : this.afterChange(goal, before));
  }

  private async reach({ id, moves }: NextAction): Promise<boolean> {
    for (const need of this.needsOf(id))
      for (const event of [...this.modelBuilder.paths.to(need), need]) await this.doOnWayTo(event, undefined);
    for (const [index, move] of moves.entries()) {
      // The lead's path is under test too, so none of it is left out.
      if (id !== this.plan.lead && this.canDo(id)) return true;
      if (this.budget.spent || !(await this.doOnWayTo(move, moves[index + 1] ?? id))) return false;
    }
    return this.available(id) !== undefined;
  }

  /** A form's button needs its fields filled, and a key in a field needs some text there. */
  private async prepare({ id, available: { action } }: NextAction): Promise<void> {
    await this.fillFormOf(id);
    const { gesture, widget } = action;
    const field = this.available(id);
    if (gesture !== 'key' || widget === undefined || !field) return;
    const typing = this.modelBuilder.idOf({ ...field, action: { gesture: 'type', widget } });
    if (this.done.at(-1) !== typing) await this.do(typing);
  }

  private async sendWithOtherValues({ id, available: { form } }: NextAction): Promise<void> {
    const { session, modelBuilder } = this;
    for (const value of OTHER_VALUES) {
      // A field that took a value before is refused for another reason, such as a name that is in use.
      const refused = refusedFields(session, form, modelBuilder).filter(
        (field) => modelBuilder.events.get(modelBuilder.idOf(field))?.accepts === undefined,
      );
      if (refused.length === 0 || this.budget.spent) return;
      for (const field of refused) {
        const action = value ? field.action : ({ gesture: 'clear', widget: field.action.widget } as const);
        await this.do(modelBuilder.idOf({ ...field, action }), 0, value);
      }
      if (!(await this.do(id))) return;
    }
  }

  /** A list that jumps to its top shows that only once it has been scrolled. */
  private async doOnLastRow(id: string): Promise<void> {
    const { followUps } = this.chooser;
    const again = this.available(id);
    if (again?.scrollsToLastRow && !this.hasOpenWindow('dialog')) await this.do(id, again.rows.length - 1);
    this.chooser.followUps = followUps;
  }

  /** Escape is pressed once in each new dialog, since a walk that leaves by a button would never test it. */
  private async afterMove(id: string, before: View): Promise<void> {
    const opened = this.modelBuilder.newlyOpen(before, this.session.view);
    if (opened.some(({ container }) => container?.kind === 'dialog') && this.modelBuilder.isStructural(id))
      await this.escape();
  }

  private async afterChange(goal: NextAction, before: View): Promise<void> {
    const { chooser } = this;
    const { followUps } = chooser;
    const addsRecord =
      goal.available.formRole === 'submits' && showsWhatWasTyped(changeBetween(before, this.session.view));
    for (let count = 1; addsRecord && count < RECORDS && this.available(goal.id); count++) {
      await this.prepare(goal);
      await this.do(goal.id);
    }
    await this.tryPartners();
    chooser.followUps = new Set([...followUps].filter((id) => this.available(id)));
    if (chooser.followUps.size === 0) await this.lookAgain(goal.id);
  }

  /** Covers pairs of events that interact while their page is at hand, which a planned row must first get to. */
  private async tryPartners(): Promise<void> {
    const { paired } = this.learner;
    for (let count = 0; count < MOST_PARTNERS; count++) {
      const partner = nextPartner(this.session, this.modelBuilder, paired);
      if (!partner) return;
      paired.add(partner.key);
      if (!(await this.do(partner.id))) return;
    }
  }

  /** Opens the menus of other kinds of row, until one has something new. An aimed walk takes any event near a change there. */
  private async tryOtherRows(): Promise<void> {
    const { learner, session, chooser } = this;
    const isWanted = (id: string, available: AvailableAction): boolean =>
      learner.rowKinds.bringsUpControls(id) || (!available.leadsTo && chooser.aimed?.isNear(id) === true);
    for (let known = learner.frontier.waiting.size; this.mayGoOn && learner.frontier.waiting.size <= known; ) {
      const isBusy = this.hasOpenWindow('menu') || this.hasOpenWindow('dialog');
      const row =
        !isBusy && (learner.rowKinds.untriedIn(session.view, isWanted) ?? learner.rowKinds.wayToUntried(session.view));
      known = learner.frontier.waiting.size;
      if (!row || !(await this.do(row.id, row.rowOffset))) return;
      if (learner.frontier.waiting.size <= known) await this.escape();
    }
  }

  /** A change near the aim may show its effect in another tab, and any may have enabled an event in a closed menu. */
  private async afterAimedStep(last: string, aimed: AimedPriority): Promise<void> {
    const { modelBuilder, session } = this;
    if (modelBuilder.isMove(last)) return;
    if (aimed.isNear(last)) {
      await this.tryPartners();
      for (const tab of tabsToVisit(session, modelBuilder)) await this.do(tab);
    }
    const { id } = aimed.bestLocked() ?? {};
    if (id === undefined) return;
    const path = modelBuilder.paths.to(id);
    for (const opener of path.slice(path.findLastIndex((event) => !modelBuilder.isStructural(event)) + 1))
      if (!this.available(id)) await this.do(opener);
  }

  /** An effect may show only in a tab, a menu or a dialog. */
  private async lookAgain(change: string): Promise<void> {
    const { modelBuilder, session } = this;
    const { waiting } = this.learner.frontier;
    for (const opener of [...tabsToVisit(session, modelBuilder), ...windowsToOpen(change, session, modelBuilder)]) {
      if (this.hasOpenWindow('menu')) await this.escape();
      const known = waiting.size;
      await this.do(opener);
      // What has turned up is tried while it is there.
      if (waiting.size > known && !modelBuilder.isTab(opener)) return;
      if (this.hasOpenWindow('dialog') && modelBuilder.isStructural(opener)) await this.escape();
    }
  }
}

function showsWhatWasTyped(change: StepEffect): boolean {
  const isTyped = ({ text = '' }: Widget): boolean => withoutTypedWords(text) !== text;
  return change.added.some(isTyped) && !sendsWrite(change);
}
