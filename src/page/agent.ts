import type { Action } from '../model/action.ts';
import type { Box } from '../model/evidence.ts';
import type { GestureDefinition } from '../model/gestures/definition.ts';
import { GESTURES } from '../model/gestures/index.ts';
import { LIMITS } from '../model/limits.ts';
import type { Facts } from '../model/spec-plan.ts';
import { noteTyping } from './actions/values.ts';
import { pointToHit, standInFor } from './aim.ts';
import { nextFrame } from './builtins.ts';
import { factsOf, pose } from './facts.ts';
import { fieldKind, focus, pick } from './fields.ts';
import { retire } from './leftovers.ts';
import type { Agent, Obstacle, PageSettings, Reading, SettleRequest, Target, TargetOrObstacle } from './protocol.ts';
import { isUnderMenu, scrollTo, whileInReach } from './reach.ts';
import { beginReading, elementOf, isWidget, read } from './reading.ts';
import { wipeClipboard } from './screen/clipboard.ts';
import { notePanes } from './screen/panes.ts';
import { noteTabStop } from './screen/tab-stops.ts';
import { beginSockets } from './sockets/page.ts';
import { beginPointer } from './stray-hover.ts';
import { activity, awaitActivity, background, unanswered } from './time/activity.ts';
import { forgetMessages } from './time/brief-messages.ts';
import { reseed } from './time/chance.ts';
import { advanceTo, advanceToNextStep, now } from './time/clock.ts';
import { wantFrame } from './time/rendering.ts';
import { beginReplies, expectHeldBack, noteHeldBack, openInbox } from './time/replies.ts';
import { awaitsWithheld } from './time/requests.ts';
import { runDueTimers, settle, suspectLoading } from './time/settle.ts';
import { beginTimers } from './time/timers.ts';
import { focusedElement } from './tree.ts';
import { takeUpload, usesFilePickers } from './uploads.ts';

const WHOLE_PAGE: TargetOrObstacle = { x: 0, y: 0, focused: true, field: 'filled' };

function element(widget: number, byPointer: boolean): Element | undefined {
  const own = elementOf(widget);
  return (byPointer && own && whileInReach(own, () => standInFor(own))) || own;
}

function elementsOf(widgets: number[]): Element[] {
  return widgets.flatMap((widget) => elementOf(widget) ?? []);
}

function scrollToWidget(widget: number): void {
  const element = elementOf(widget);
  if (element) scrollTo(element);
  wantFrame();
}

export function createAgent(settings: PageSettings): Agent {
  /** The gesture of the present step. There is none while the page loads. */
  let current: GestureDefinition | undefined;
  let waitEnd = 0;

  function aim(widget: number): Target | Obstacle {
    const element = elementOf(widget);
    notePanes();
    if (element?.isConnected === false) return 'gone';
    const point = element && pointToHit(element, isWidget);
    if (!point) return element && isUnderMenu(element) ? 'under a menu' : 'covered';
    return { ...point, focused: focusedElement() === element, field: fieldKind(element) };
  }

  function begin(
    { gesture, value = '', stay }: Pick<Action, 'gesture' | 'value' | 'stay'>,
    widget?: number,
    offline = false,
  ): TargetOrObstacle {
    current = GESTURES[gesture];
    advanceTo(waitEnd);
    advanceToNextStep();
    reseed(settings.seed ?? 0);
    const waitMs = current.passesTime?.(value);
    beginTimers('step', waitMs);
    beginReplies();
    suspectLoading();
    beginReading();
    beginPointer(current.pointer === 'clicks' && !stay);
    beginSockets(offline);
    forgetMessages();
    unanswered.clear();
    activity.downloads = 0;
    if (current.hasSampleValue) noteTyping();
    if (waitMs !== undefined) {
      waitEnd = now() + waitMs;
      openInbox();
    }
    if (widget === undefined) notePanes();
    const point = widget === undefined ? WHOLE_PAGE : aim(widget);
    if (typeof point === 'object') return point;
    scrollToWidget(widget ?? 0);
    return 'scrolled';
  }

  async function settleAndRead(request: SettleRequest): Promise<Reading | 'loading' | 'too large'> {
    if (document.getElementsByTagName('*').length > LIMITS.elementsOnPage) return 'too large';
    if (request.frame) {
      wantFrame();
      suspectLoading();
    }
    if ((await settle(current?.passesTime !== undefined, !request.last)) === 'loading' && !request.last)
      return 'loading';
    // What shows only while a page loads is its scaffolding.
    if (!current) forgetMessages();
    return read(settings, request.actions);
  }

  for (const key of settings.background) background.add(key);
  return {
    begin,
    aim,
    scrollTo: scrollToWidget,
    focus: (widget, forced): boolean => focus(elementOf(widget), forced),
    enter: (widget): void => (elementOf(widget) as HTMLElement | undefined)?.focus(),
    async noteTabStop(isBackward): Promise<boolean> {
      await runDueTimers();
      return noteTabStop(isBackward);
    },
    awaitFrame: nextFrame,
    noteHeldBack,
    expectHeldBack,
    runTimers: async (): Promise<void> => void (await settle(false, false)),
    pick: (widget, value): boolean => pick(elementOf(widget), value),
    scrollToEnd(widget): void {
      const pane = widget === undefined ? document.scrollingElement : elementOf(widget);
      pane?.scrollTo({
        top: pane.scrollHeight,
        left: widget === undefined ? 0 : pane.scrollWidth,
        behavior: 'instant',
      });
      wantFrame();
    },
    settle: settleAndRead,
    element,
    takeUpload,
    usesFilePickers,
    wipeClipboard,
    awaitsWithheld,
    linger: awaitActivity,
    facts(widget, byPointer): Facts | undefined {
      const target = element(widget, byPointer);
      if (!target) return undefined;
      const look = (isBehindBar: boolean): Facts => ({
        ...factsOf(target, pointToHit(target, isWidget)),
        ...(isBehindBar && { isBehindBar }),
      });
      return byPointer ? whileInReach(target, look) : look(false);
    },
    pose: (shown, redacted): Box[] => pose(elementsOf(shown), elementsOf(redacted)),
    retire,
  };
}
