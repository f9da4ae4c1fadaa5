import type { Page } from 'playwright';
import type { ClickOptions, Mouse, Point } from '../../model/gestures/input.ts';
import { unlessGone } from '../closing.ts';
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
  constructor(
    private readonly page: Page,
    private readonly send: Send,
  ) {}

  click(point: Point, { button = 'left', clicks = 1, stay = false }: ClickOptions = {}): Promise<void> {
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
  async drag(from: Point, to: Point, pause: () => Promise<unknown>): Promise<void> {
    const { mouse } = this.page;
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
