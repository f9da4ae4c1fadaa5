import type { Step } from '../../model/action.ts';
import { nameOfAction } from '../../model/action.ts';
import { GuiripError } from '../../model/errors.ts';
import { indexOfWidget, type Widget } from '../../model/state.ts';
import { ROW_NOT_DRAWN, type Trace } from '../../model/suite.ts';
import type { View } from '../../model/view.ts';
import { unlessGone } from '../closing.ts';
import type { LoadedFile } from '../driver.ts';
import type { NetworkRecording } from '../network/network-recording.ts';
import type { Session, WidgetFinder } from '../runner.ts';
import type { Instance } from '../targets/build.ts';
import { type LoginState, loginStateOf } from './context.ts';
import { PageInspector } from './page-inspector.ts';
import type { Tab } from './tab.ts';

/** A session in a browser tab. */
export class BrowserSession implements Session {
  readonly steps: Step[] = [];
  readonly views: View[];
  /** Why the last step that was asked for could not be taken. No further one is. */
  stuck: string | undefined;
  view: View;
  /** The event that is being performed, or was last. */
  event: string | undefined;

  constructor(
    private readonly tab: Tab,
    start: View,
    private readonly networkRecording?: NetworkRecording,
    private readonly endsAt?: (view: View) => boolean,
  ) {
    this.view = start;
    this.views = [start];
  }

  get ended(): boolean {
    return this.stuck !== undefined || !this.tab.alive || this.endsAt?.(this.view) === true;
  }

  async take(
    step: Step,
    locate: WidgetFinder = (id, nth): number => indexOfWidget(this.view.observation.state, id, nth),
  ): Promise<boolean> {
    if (this.ended) return false;
    this.view = (await this.tab.startPage.beforeStep(step)) ?? this.view;
    this.views.splice(-1, 1, this.view);
    this.event = step.event;
    const index = step.widget === undefined ? undefined : locate(step.widget, step.nth);
    const ontoIndex = step.onto === undefined ? undefined : locate(step.onto);
    const attempt =
      index === ROW_NOT_DRAWN || ontoIndex === ROW_NOT_DRAWN
        ? ROW_NOT_DRAWN
        : (this.obstacle(step, index, ontoIndex) ?? (await this.tab.perform(step, { index, ontoIndex })));
    const outcome = typeof attempt === 'string' && step.optional ? await this.tab.skip(step) : attempt;
    if (typeof outcome === 'string') {
      this.stuck = outcome;
      return false;
    }
    this.view = outcome;
    this.steps.push(step);
    this.views.push(outcome);
    return true;
  }

  /** The steps that ran. */
  trace(): Trace {
    const observations = this.views.map(({ observation }) => observation);
    return {
      steps: this.steps,
      observations,
      ...(this.networkRecording && {
        replies: this.tab.secrets.isEmpty
          ? this.networkRecording.replies
          : this.tab.secrets.hideIn(this.networkRecording.replies),
      }),
    };
  }

  get inspector(): PageInspector {
    return new PageInspector(this.tab, this.view.observation.state, this.tab.shared.secrets);
  }

  async markInTrace(label: string): Promise<void> {
    if (!this.ended) await this.tab.tracing?.mark(label, this.tab.windows.holderOf().window.page);
  }

  /** Waits until all that the pages have reported so far has been heard. */
  async catchUp(): Promise<void> {
    if (this.tab.alive)
      await Promise.all(this.tab.windows.all.map(({ page }) => page.evaluate(() => 0).catch(unlessGone)));
  }

  /** Whether the app waits to read the reply to a write whose failure was withheld. */
  async awaitsWithheld(): Promise<boolean> {
    return this.tab.alive && (await this.tab.windows.main.call('awaitsWithheld')) === true;
  }

  get instance(): Instance {
    return this.tab.instance;
  }

  fetchText(address: string): Promise<string | undefined> {
    return this.tab.fetchText(address);
  }

  /** What the page has loaded of the build. One that hung or crashed is gone, and has nothing. */
  async sources(): Promise<LoadedFile[]> {
    return this.tab.alive ? this.tab.windows.main.driver.sources() : [];
  }

  /** What the browser holds now of cookies and storage, unless the page hung or crashed. */
  async loginState(): Promise<LoginState | undefined> {
    return this.tab.alive ? loginStateOf(this.tab.windows.main.page) : undefined;
  }

  private isExcludedAs(step: Step, { id, otherId }: Widget): boolean {
    const { excludes, replaysVersion1 } = this.tab.shared;
    const isExcluded = (widget?: string): boolean =>
      widget !== undefined && excludes.matches(nameOfAction({ ...step, widget }));
    // In another build, a widget of another name may stand where the recorded one did.
    if (id !== step.widget) return isExcluded(id) || isExcluded(otherId);
    if (!isExcluded(otherId)) return false;
    if (!replaysVersion1) return true;
    throw new GuiripError(
      'bad-config',
      `The config excludes an event on ${otherId}, which the recording knows as '${step.event}'. Add that to "exclude", or run "guirip record" again.`,
    );
  }

  private obstacle(step: Step, index: number | undefined, ontoIndex: number | undefined): string | undefined {
    if (index === -1) return 'is missing';
    if (ontoIndex === -1) return 'has nowhere to be dropped';
    const widget = this.view.observation.state[index ?? -1];
    if (widget && step.event !== '' && this.isExcludedAs(step, widget))
      return 'has become one that the config excludes';
    return widget?.enabled === 'false' ? 'is disabled' : undefined;
  }
}
