import type { Action } from '../../model/action.ts';
import type { Device } from '../../model/device.ts';
import { GESTURES } from '../../model/gestures/index.ts';
import type { LiveTarget, Point } from '../../model/gestures/input.ts';
import { ROW_NOT_DRAWN, UNDER_MENU } from '../../model/suite.ts';
import type { Target } from '../../page/protocol.ts';
import { unlessGone } from '../closing.ts';
import { emulationOf } from '../devices.ts';
import { urlOn } from '../targets/build.ts';
import { pointInPage } from './frames.ts';
import type { PageWindow } from './page-window.ts';
import type { TabParts } from './tab-parts.ts';

/** An action's widgets, as indexes into the last view's state. */
export interface Targets {
  index?: number;
  ontoIndex?: number;
}

/** Begins a step in the page, and performs its gesture. Gives the reason where no user could. */
export async function performAction(tab: TabParts, action: Action, targets: Targets): Promise<string | undefined> {
  const { windows, instance } = tab;
  const blocksSockets = tab.stepLog.step.blocks !== 'nothing';
  const { gesture, value = '', stay = false } = action;
  const { window, offset } = windows.holderOf(targets.index);
  const [index, ontoIndex] = [targets.index, targets.ontoIndex].map((at) =>
    at === undefined ? undefined : at - offset,
  );
  await windows.beginBeside(window, { gesture, value }, blocksSockets);
  let aim = await window.call('begin', { gesture, value, stay: action.stay }, index, blocksSockets);
  if (aim === 'scrolled') {
    await window.call('runTimers');
    aim = await window.call('aim', index ?? 0);
    // A virtual list drops rows as it scrolls.
    if (aim === 'gone' || (ontoIndex !== undefined && (await window.call('aim', ontoIndex)) === 'gone'))
      return ROW_NOT_DRAWN;
  }
  if (typeof aim !== 'object') return aim === 'under a menu' ? UNDER_MENU : 'is covered';

  const definition = GESTURES[gesture];
  const { mouse, keyboard, navigation } = window.driver;
  if (definition.needsTouch && !mouse.hasTouch) return 'needs a touch screen';
  const target = await liveTarget(window, aim, { index, ontoIndex });
  if (definition.pointer !== 'unused') windows.isPointerAway = definition.pointer !== 'hovers' && !stay;
  const urlOf = (path: string): string => urlOn(instance, path);
  const runTimers = (): Promise<void> => window.call('runTimers');
  const awaitFrame = (): Promise<void> => window.call('awaitFrame');
  const emulate = (device: Device): Promise<void> => window.driver.emulate(emulationOf(device));
  const releaseReplies = async (): Promise<void> => {
    await windows.tellAll('expectHeldBack');
    tab.stepLog.disruptions.release();
  };
  const problem = await definition
    .perform({
      value,
      stay,
      typing: tab.shared.typing,
      target,
      mouse,
      keyboard,
      navigation,
      urlOf,
      runTimers,
      awaitFrame,
      emulate,
      releaseReplies,
    })
    .catch(unlessGone);
  return problem ?? undefined;
}

/** The indexes count within the window. */
async function liveTarget(window: PageWindow, aim: Target, { index, ontoIndex }: Targets): Promise<LiveTarget> {
  const inPage = ({ x, y }: Point): Promise<Point> => pointInPage(window.frame, { x, y });
  const point = await inPage(aim);
  const aimAt = async (widget: number): Promise<Point | undefined> => {
    const found = await window.call('aim', widget);
    return typeof found === 'object' ? inPage(found) : undefined;
  };
  return {
    point,
    field: aim.field,
    async focus(): Promise<void> {
      if (aim.focused || index === undefined || (await window.call('focus', index, false))) return;
      await window.driver.mouse.click(point);
      await window.call('focus', index, true);
    },
    enter: () => window.call('enter', index ?? 0),
    noteTabStop: async (isBackward) => (await window.call('noteTabStop', isBackward)) !== false,
    pick: async (value) => (await window.call('pick', index ?? 0, value)) !== false,
    scrollToEnd: () => window.call('scrollToEnd', index),
    dropPoint: async () => (ontoIndex === undefined ? undefined : ((await aimAt(ontoIndex)) ?? 'out of reach')),
    async scrollToDropPoint(): Promise<Point | undefined> {
      await window.call('scrollTo', ontoIndex ?? 0);
      await window.call('runTimers');
      return aimAt(ontoIndex ?? 0);
    },
  };
}
