import type { Point } from '../../page/protocol.ts';
import { unlessGone } from './closing.ts';
import type { PageWindow } from './page-window.ts';

/** Beside any viewport. Not above it, where leaving sets off "before you go" boxes. */
const PARKING = { x: 20_000, y: 300 };

interface MouseInput extends Point {
  type: 'mouseMoved' | 'mousePressed' | 'mouseReleased';
  button?: 'left' | 'right';
  buttons?: number;
  clickCount?: number;
}

/** The browser keeps the order, so all are sent at once. */
async function send(window: PageWindow, inputs: MouseInput[]): Promise<void> {
  await Promise.all(inputs.map((input) => window.send('Input.dispatchMouseEvent', input).catch(unlessGone)));
}

/**
 * A pointer that stayed would hover over whatever the click brought under it, and states would depend on
 * layout and timing.
 */
const LEAVE: MouseInput = { type: 'mouseMoved', ...PARKING };

export function click(
  window: PageWindow,
  point: Point,
  button: 'left' | 'right',
  clicks: number,
  stay = false,
): Promise<void> {
  const presses = Array.from({ length: clicks }, (_, before): MouseInput[] => [
    { type: 'mousePressed', ...point, button, buttons: button === 'left' ? 1 : 2, clickCount: before + 1 },
    { type: 'mouseReleased', ...point, button, buttons: 0, clickCount: before + 1 },
  ]);
  return send(window, [{ type: 'mouseMoved', ...point }, ...presses.flat(), ...(stay ? [] : [LEAVE])]);
}

export function park(window: PageWindow): Promise<void> {
  return send(window, [LEAVE]);
}

/** Chromium can leave an element hovered that was hidden under the pointer. Only a visit clears that. */
export async function unhover(window: PageWindow, point: Point): Promise<void> {
  await hover(window, point);
  await park(window);
}

export function hover(window: PageWindow, point: Point): Promise<void> {
  return send(window, [{ type: 'mouseMoved', ...point }]);
}

/** Playwright's mouse carries a native drag, which raw input cannot. `pause` lets the page keep up. */
export async function drag(window: PageWindow, from: Point, to: Point, pause: () => Promise<unknown>): Promise<void> {
  const { mouse } = window.page;
  const along = (share: number): Point => ({
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
  });
  await mouse.move(from.x, from.y);
  await mouse.down();
  // Libraries start a drag on the first move, look for a target on the next, and accept it on the last.
  for (const { x, y } of [along(0.2), along(0.9), to, { x: to.x + 1, y: to.y }]) {
    await pause();
    await mouse.move(x, y);
  }
  await pause();
  await mouse.up();
  await park(window);
}
