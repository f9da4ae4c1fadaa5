import { countBy, intersection, maxBy, sortBy } from 'es-toolkit/array';
import type { Constraints } from '../../ripper/explore/constraints.ts';
import type { ModelBuilder } from '../../ripper/explore/model-builder.ts';
import { type CallOccasion, holdingFate, type TimerOccasion } from '../../ripper/timing/occasions.ts';
import type { Session } from '../../src/browser/runner.ts';
import { type AvailableAction, describeAction, type Step } from '../../src/model/action.ts';
import { disrupted } from '../../src/model/disruption.ts';
import type { Fate } from '../../src/model/fate.ts';
import { hasRole } from '../../src/model/identity.ts';
import { indexOfWidget, type State } from '../../src/model/state.ts';
import { quote } from '../../src/model/text.ts';

const MOST_RELATED = 3;

const RELEASING = describeAction({ gesture: 'release' });
const RELEASE: Step = { event: RELEASING, gesture: 'release', label: RELEASING };

/** What a test does around a call or a timer, once it has come to the step. Each gives whether it had anything to try. */
export class TimingScripts {
  constructor(
    private readonly session: Session,
    private readonly modelBuilder: ModelBuilder,
    private readonly constraints: Constraints,
  ) {}

  /** A double submit, or a search that is changed before its first reply comes. */
  async repeat(occasion: CallOccasion): Promise<boolean> {
    if (!(await this.disrupt(occasion, holdingFate(occasion)))) return false;
    const { step } = occasion;
    // A second click that this build does not take may be taken by another.
    if (step.gesture === 'click' && this.shows(step) && !this.canTake(step))
      await this.take({ ...step, optional: true });
    else await this.again(step.gesture === 'type' ? withCommonLetter(step, this.session.view.observation.state) : step);
    if (!occasion.isBlocked) await this.take(RELEASE);
    return true;
  }

  /** The user goes on typing in a form that has been sent, and sends it again. */
  async edit(occasion: CallOccasion): Promise<boolean> {
    const { step } = occasion;
    const { form } = this.modelBuilder.events.get(step.event) ?? {};
    if (!(await this.disrupt(occasion, 'held'))) return false;
    const field = this.openEvents().find((one) => one.form === form && one.action.gesture === 'type');
    if (!field || !(await this.perform(field))) return false;
    await this.again(step);
    return this.take(RELEASE);
  }

  /** Each event that writes the same widgets overtakes the reply in turn. Where it makes a call too, the replies are swapped. */
  async overtake(occasion: CallOccasion): Promise<boolean> {
    const { step } = occasion;
    const left = relatedTo(step.event, this.modelBuilder);
    let tried = 0;
    while (tried < MOST_RELATED && left.length > 0 && (await this.disrupt(occasion, 'held'))) {
      const index = left.findIndex((id) => this.open(id));
      const other = index < 0 ? undefined : this.open(left.splice(index, 1)[0] ?? '');
      // The event itself overtakes from another row.
      const row = other && this.modelBuilder.idOf(other) === step.event ? other.rows.indexOf(step.nth ?? 0) + 1 : 0;
      if (!other || !(await this.perform(other, row)) || !(await this.take(RELEASE))) break;
      tried++;
      if (!this.canTake(step) || !left.some((id) => this.open(id))) break;
    }
    return tried > 0;
  }

  /** The reply comes once the user has closed the dialog, or gone to another tab or page. */
  async leave(occasion: CallOccasion): Promise<boolean> {
    const { modelBuilder, session } = this;
    if (!(await this.disrupt(occasion, 'held'))) return false;
    const here = modelBuilder.pageIn(session.view);
    const others = this.openEvents().filter((one) => modelBuilder.idOf(one) !== occasion.step.event);
    const exit =
      others.find((one) => (modelBuilder.events.get(modelBuilder.idOf(one))?.leadsTo ?? here) !== here) ??
      others.find((one) => modelBuilder.isTab(modelBuilder.idOf(one))) ??
      others.find(({ action, container }) => container && (action.value === 'Escape' || action.gesture === 'click')) ??
      others.find(({ action }) => action.gesture === 'back');
    return exit !== undefined && (await this.perform(exit)) && this.take(RELEASE);
  }

  /** The user tries again with the server well: by the same step, or by the button that the failure has brought up. */
  async fail(occasion: CallOccasion, fate: Fate, prefersNewButton: boolean): Promise<boolean> {
    const { modelBuilder, session } = this;
    const before = session.view;
    if (!(await this.disrupt(occasion, fate))) return false;
    if (occasion.isBlocked) return true;
    const button = modelBuilder
      .newlyOpen(before, session.view)
      .filter(
        ({ action, speculative }) =>
          action.gesture === 'click' && !speculative && hasRole(action.widget ?? '', 'button'),
      )
      .find((one) => !modelBuilder.events.has(modelBuilder.idOf(one)));
    if (button && (prefersNewButton || !this.canTake(occasion.step))) await this.perform(button);
    else await this.again(occasion.step);
    return true;
  }

  async wait({ step, wait }: TimerOccasion): Promise<boolean> {
    return (await this.take(step)) && this.take(wait);
  }

  private disrupt({ step, request }: CallOccasion, fate: Fate): Promise<boolean> {
    return this.take(disrupted(step, { request, fate }));
  }

  private async again(step: Step): Promise<void> {
    if (this.canTake(step)) await this.take(step);
  }

  private perform(available: AvailableAction, rowOffset = 0): Promise<boolean> {
    return this.take(this.modelBuilder.stepFor(this.session.view, available, rowOffset));
  }

  /** Gives false for a step that the config's constraints rule out. A reply is released in any case. */
  private async take(step: Step): Promise<boolean> {
    if (step !== RELEASE && !this.isAllowed(step.base?.event ?? step.event)) return false;
    const isTaken = await this.session.take(step);
    this.modelBuilder.meet(this.session.view);
    return isTaken;
  }

  /** Unlike `open`, it allows an event that the model skips for its write. */
  private canTake(step: Step): boolean {
    const { access, skip } = this.modelBuilder.actionsOf(this.session.view).get(step.event) ?? {};
    return access === 'open' && !skip && this.shows(step) && this.isAllowed(step.event);
  }

  private shows({ widget, nth }: Step): boolean {
    return widget === undefined || indexOfWidget(this.session.view.observation.state, widget, nth) >= 0;
  }

  private open(id: string): AvailableAction | undefined {
    return this.isAllowed(id) ? this.modelBuilder.open(this.session.view, id) : undefined;
  }

  private openEvents(): AvailableAction[] {
    return [...this.modelBuilder.events.keys()].flatMap((id) => this.open(id) ?? []);
  }

  private isAllowed(id: string): boolean {
    const done = this.session.steps.map(({ event, base }) => base?.event ?? event);
    const needs = this.constraints.needsOf(id, done, this.modelBuilder.events.keys());
    return this.constraints.allows(id, done) && needs.length === 0;
  }
}

/** The events that change the same places as this one, those with most in common first. On repeated rows, it is one itself. */
export function relatedTo(event: string, modelBuilder: ModelBuilder): string[] {
  const own = [...modelBuilder.relationsOf(event).changes];
  const staying = [...modelBuilder.events.values()].filter(({ id }) => !modelBuilder.isMove(id));
  const overlaps = staying.map(({ id, rows = 1 }) => ({
    id,
    shared: id === event && rows === 1 ? 0 : intersection(own, [...modelBuilder.relationsOf(id).changes]).length,
  }));
  return sortBy(overlaps, [({ shared }): number => -shared]).flatMap(({ id, shared }) => (shared > 0 ? id : []));
}

/** The page's commonest letter finds much, in any language, or is too short to be sent. Either way it shows other things than a word. */
function withCommonLetter(step: Step, state: State): Step {
  const words = state.map(({ name, text }) => name ?? text ?? '').join('');
  const counts = Object.entries(countBy(words.toLowerCase().match(/\p{L}/gu) ?? [], (letter) => letter));
  const { value: word = '', label } = step;
  const [common] = maxBy(counts, ([, count]) => count) ?? [];
  const value = (/\p{L}/u.test(word) && common) || ([...word][0] ?? '');
  return { ...step, value, label: label.replace(quote(word), () => quote(value)) };
}
