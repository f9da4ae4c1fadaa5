import type { Page } from '@playwright/test';
import type { ClickOptions, Mouse, Point } from '../../model/gestures/input.ts';
import { unlessGone } from '../closing.ts';
import { Finger } from './finger.ts';
import type { Send } from './protocol.ts';

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

interface MouseInput extends Point {
  type: 'mouseMoved' | 'mousePressed' | 'mouseReleased';
  button?: ClickOptions['button'];
  buttons?: number;
  clickCount?: number;
}

/**
 * A pointer that stayed would hover over whatever the click brought under it, and states would depend on layout and
 * timing. It goes beside any viewport, and not above it, where leaving sets off "before you go" boxes.
 */
const LEAVE: MouseInput = { type: 'mouseMoved', x: 20_000, y: 300 };

export class ChromiumMouse implements Mouse {
  hasTouch = false;
  private readonly finger: Finger;

  constructor(
    private readonly page: Page,
    private readonly send: Send,
  ) {
    this.finger = new Finger(send);
  }

  click(point: Point, { button = 'left', clicks = 1, stay = false }: ClickOptions = {}): Promise<void> {
    if (this.hasTouch && button === 'left' && clicks === 1) return this.touch([point]);
    const presses = Array.from({ length: clicks }, (_, before): MouseInput[] => [
      { type: 'mousePressed', ...point, button, buttons: BUTTON_BITS[button], clickCount: before + 1 },
      { type: 'mouseReleased', ...point, button, buttons: 0, clickCount: before + 1 },
    ]);
    return this.dispatch([{ type: 'mouseMoved', ...point }, ...presses.flat(), ...(stay ? [] : [LEAVE])]);
  }

  move(point: Point): Promise<void> {
    return this.dispatch([{ type: 'mouseMoved', ...point }]);
  }

  /** Playwright's mouse carries a native drag, which raw input cannot. */
  async beginDrag(from: Point, toward: Point, pause: () => Promise<unknown>): Promise<void> {
    const { mouse } = this.page;
    const { x, y } = along(from, toward, 0.2);
    await mouse.move(from.x, from.y);
    await mouse.down();
    await pause();
    await mouse.move(x, y);
  }

  async endDrag(from: Point, to: Point, pause: () => Promise<unknown>): Promise<void> {
    const { mouse } = this.page;
    // Libraries start a drag on the first move, look for a target on the next, and accept it on the last.
    for (const { x, y } of [along(from, to, 0.9), to, { x: to.x + 1, y: to.y }]) {
      await pause();
      await mouse.move(x, y);
    }
    await pause();
    await mouse.up();
    await this.leave();
  }

  async hold(point: Point, pause: () => Promise<unknown>): Promise<void> {
    if (this.hasTouch) return this.touch([point], pause);
    const press = { ...point, button: 'left', clickCount: 1 } as const;
    await this.dispatch([
      { type: 'mouseMoved', ...point },
      { type: 'mousePressed', ...press, buttons: BUTTON_BITS.left },
    ]);
    await pause();
    await this.dispatch([{ type: 'mouseReleased', ...press, buttons: 0 }, LEAVE]);
  }

  swipe(from: Point, to: Point, pause: () => Promise<unknown>): Promise<void> {
    return this.touch(
      [0, 0.25, 0.5, 1].map((share) => along(from, to, share)),
      pause,
    );
  }

  async wheel(point: Point, deltaY: number): Promise<void> {
    await this.move(point);
    await this.send('Input.dispatchMouseEvent', { type: 'mouseWheel', ...point, deltaX: 0, deltaY }).catch(unlessGone);
  }

  /** The browser makes a tap's click after it has answered. The pointer's leaving queues behind that. */
  private async touch(path: readonly Point[], pause?: () => Promise<unknown>): Promise<void> {
    await this.finger.touch(path, pause);
    await this.leave();
  }

  leave(): Promise<void> {
    return this.dispatch([LEAVE]);
  }

  /** The browser keeps the order, so all are sent at once. */
  private async dispatch(inputs: MouseInput[]): Promise<void> {
    await Promise.all(inputs.map((input) => this.send('Input.dispatchMouseEvent', input).catch(unlessGone)));
  }
}

function along(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
