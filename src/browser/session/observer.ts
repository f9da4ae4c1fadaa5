import { isDeepStrictEqual } from 'node:util';
import { LOAD } from '../../model/action.ts';
import type { Widget } from '../../model/state.ts';
import type { View } from '../../model/view.ts';
import { LEAVES_SCOPE, MAY_BE_EXCLUDED } from '../../safety/harm.ts';
import { Secrets } from '../../safety/secrets.ts';
import { matchesAny } from '../../safety/writes.ts';
import { lateChangesAfter } from '../learned.ts';
import { isNear } from '../network/policy.ts';
import { notAnswering } from '../targets/build.ts';
import type { Content } from './page-window.ts';
import type { TabParts } from './tab-parts.ts';
import { viewOf } from './view.ts';

const LINGER_MS = { suspected: 400, known: 1000 };

export interface ObserverOptions {
  /** Whether views list what can be done next. */
  actions: boolean;
  /** Whether the requests that a page sends as it loads are part of its state. They are sent by no event. */
  loadRequests: boolean;
  onWrite?: () => void;
  /** The events after which to watch for late changes. */
  lingersAfter?: ReadonlySet<string>;
}

/** Waits for the load and each step of one test to settle, and makes a view of what the tab then shows. */
export class Observer {
  /** Those that the test's pages have held in their fields. */
  readonly secrets = new Secrets();

  constructor(
    private readonly tab: TabParts,
    private readonly options: ObserverOptions,
  ) {}

  afterLoad(): Promise<View> {
    return this.observe(LOAD, true);
  }

  afterStep(event: string): Promise<View> {
    return this.observe(event, false);
  }

  private async observe(event: string, atStart: boolean): Promise<View> {
    const { options } = this;
    const { windows, stepLog, instance, shared } = this.tab;
    const contents = await this.settle(event);
    for (const secret of contents.flatMap(({ secrets }) => secrets)) this.secrets.addPassword(secret);
    if (stepLog.health.outage) throw notAnswering(instance.url, stepLog.health.outage);
    this.noteSocketMessages(contents);
    if (atStart && !options.loadRequests) stepLog.effects = stepLog.effects.filter(({ role }) => role !== 'request');
    const canGoBack = options.actions && (await windows.main.driver.canGoBack());
    const hide = <T>(data: T): T => this.secrets.hideIn(shared.secrets.hideIn(data));
    const view = {
      ...viewOf(contents, stepLog, instance, shared.config, hide, canGoBack),
      ...hide(stepLog.refusals.sum(atStart)),
    };
    const isSigningOn = instance.signOnOrigins.has(URL.parse(windows.main.page.url())?.origin ?? '');
    return isSigningOn ? { ...view, actions: [], denied: true, blocked: LEAVES_SCOPE } : view;
  }

  /** Work that the agent cannot see shows only as a change that comes by itself, some time later. */
  private async settle(event: string): Promise<Content[]> {
    const { windows, shared } = this.tab;
    const { actions, lingersAfter } = this.options;
    const contents = await windows.settle(actions);
    const isKnown = shared.background.has(lateChangesAfter(event));
    if (!isKnown && !lingersAfter?.has(event)) return contents;
    if (!(await windows.holderOf().window.call('linger', LINGER_MS[isKnown ? 'known' : 'suspected']))) return contents;
    const later = await windows.settle(actions);
    const widgetsOf = (some: Content[]): Widget[] => some.flatMap(({ widgets }) => widgets);
    if (!isDeepStrictEqual(widgetsOf(contents), widgetsOf(later))) windows.unanswered.add(lateChangesAfter(event));
    return later.map((one, index) => ({ ...one, probes: one.probes.concat(contents[index]?.probes ?? []) }));
  }

  /** No interception sees them, so the agent reports those that were sent and those that it stopped. */
  private noteSocketMessages(contents: Content[]): void {
    const { stepLog, instance, shared } = this.tab;
    if (contents.some(({ messages }) => messages.sent)) this.options.onWrite?.();
    const isWanted = (url: URL): boolean =>
      isNear(url, instance, shared.config) && !matchesAny(shared.config.scope.excludeUrls, 'WS', url);
    for (const url of contents.flatMap(({ messages }) => messages.blocked)) {
      if (stepLog.step.blocks !== 'nothing') stepLog.refusals.note(MAY_BE_EXCLUDED);
      else if (isWanted(new URL(url))) stepLog.refusals.noteSocketMessage(new URL(url));
    }
  }
}
