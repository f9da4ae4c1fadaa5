import { nextFrame, nextTask } from '../builtins.ts';
import { activity, awaitProgress } from './activity.ts';
import { glance } from './brief-messages.ts';
import { now } from './clock.ts';
import { movingAnimations, skipAnimation, takeFrameWish, takeLoadingHint } from './rendering.ts';
import { deliverInbox, deliverReply } from './replies.ts';
import { nextTimer, rouseLoops } from './timers.ts';

/** Pages that never rest get this many rounds of each kind in a step. */
const MOST = { busyTasks: 200, frames: 12, animationRounds: 20 };

/** A text that stays this long can be read. */
const READABLE_MS = 100;

const BETWEEN_KEYS_MS = 50;

let mayBeImporting = true;

/** Call it when the app may have begun an `import()`, which the page cannot see. */
export function suspectLoading(): void {
  mayBeImporting = true;
}

/**
 * Runs what the step caused until nothing is left, always in the same order: queued tasks, timers that
 * are due, replies, the browser's own work, animations, and only then the clock.
 */
export async function settle(waiting: boolean, mayPause: boolean): Promise<'settled' | 'loading'> {
  let frames = 0;
  let animationRounds = 0;
  for (;;) {
    await drainTasks();
    const timer = nextTimer();
    if (timer?.jumpMs === 0) {
      timer.fire();
      continue;
    }
    if (deliverReply() || (await awaitProgress()) || deliverInbox()) {
      rouseLoops();
      suspectLoading();
      continue;
    }
    if (takeLoadingHint()) return 'loading';
    // Layout is not asked for between the ticks of a loop, which would make each of them slow.
    if (!timer?.repeats) {
      const animations = animationRounds < MOST.animationRounds ? movingAnimations(waiting) : [];
      if (animations.length > 0) {
        animationRounds++;
        // Skipping them does not move the clock.
        glance(0);
        for (const animation of animations) skipAnimation(animation, waiting);
        continue;
      }
      if (takeFrameWish() && frames++ < MOST.frames) {
        await nextFrame();
        continue;
      }
    }
    if (!timer) return 'settled';
    if (timer.jumpMs >= READABLE_MS && !timer.repeats) {
      // The clock stands still while code loads, or the app would act as if that had taken long.
      if (mayBeImporting && mayPause) {
        mayBeImporting = false;
        return 'loading';
      }
      glance(timer.jumpMs);
    }
    timer.fire();
  }
}

/** What a page does between two keys of a quick user. It waits for no reply and no frame. */
export async function runDueTimers(): Promise<void> {
  const end = now() + BETWEEN_KEYS_MS;
  await drainTasks();
  for (let timer = nextTimer(); timer && now() + timer.jumpMs <= end; timer = nextTimer()) {
    timer.fire();
    await drainTasks();
  }
}

async function drainTasks(): Promise<void> {
  for (let task = 0; task < MOST.busyTasks; task++) {
    const before = activity.signs;
    await nextTask();
    if (activity.signs === before) return;
  }
}
