import type { Step } from './action.ts';

/** The id of the timing event that waits for what an event has set off. */
export function waitAfter(event: string, wait: Pick<Step, 'event'>): string {
  return `${event} and ${wait.event}`;
}

/** The ids of the timing events that these steps may be. */
export function timingEventsIn(steps: readonly Step[]): string[] {
  return steps.flatMap((step, index) => {
    if (step.disruption) return step.event;
    return step.gesture === 'wait' ? waitAfter(steps[index - 1]?.event ?? '', step) : [];
  });
}

/** Whether the steps disrupt a request or wait for long, after which the app's usual promises need not hold. */
export function isTimingTest(steps: readonly Step[]): boolean {
  return steps.some(isTimingStep);
}

export function isTimingStep({ disruption, gesture, value }: Step): boolean {
  return disruption !== undefined || (gesture === 'wait' && value !== undefined);
}
