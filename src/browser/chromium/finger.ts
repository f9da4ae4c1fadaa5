import type { Point } from '../../model/gestures/input.ts';
import { unlessGone } from '../closing.ts';
import type { Send } from './protocol.ts';

/** Chromium goes by the times of touches: two close taps are a double one, and a quick release flings the page on. */
const SECONDS = { betweenTouches: 1, betweenMoves: 0.03, beforeRelease: 0.1 };

/** Touches whose times do not depend on the machine's speed. */
export class Finger {
  private timestamp = 0;

  constructor(private readonly send: Send) {}

  /** Puts the finger down at the first point, moves it through the others, and lifts it. `pause` follows each point. */
  async touch(path: readonly Point[], pause?: () => Promise<unknown>): Promise<void> {
    this.timestamp = Math.max(Date.now() / 1000, this.timestamp + SECONDS.betweenTouches);
    for (const [index, point] of path.entries()) {
      await this.dispatch(index === 0 ? 'touchStart' : 'touchMove', [point], SECONDS.betweenMoves);
      await pause?.();
    }
    await this.dispatch('touchEnd', [], SECONDS.beforeRelease);
  }

  private async dispatch(
    type: 'touchStart' | 'touchMove' | 'touchEnd',
    touchPoints: Point[],
    after: number,
  ): Promise<void> {
    this.timestamp += after;
    await this.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: this.timestamp }).catch(unlessGone);
  }
}
