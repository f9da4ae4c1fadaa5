import type { ReportChannel } from './channel.ts';
import type { Probes } from './protocol.ts';

export function createProbes(channel: ReportChannel): Probes {
  const chose = channel.recorder('outcome');
  const combined = channel.recorder('combination');
  let lastSum = 0;

  return {
    ran: channel.recorder('statement'),
    chose,
    sum: () => lastSum,
    weigh(weight, sum, value) {
      lastSum = value ? sum + weight : sum;
      return value;
    },
    decide(firstOutcome, firstCombination, isCompound, value) {
      const outcome = value ? 0 : 1;
      chose(firstOutcome + outcome);
      combined(firstCombination + (isCompound ? lastSum : outcome));
      return value;
    },
  };
}
