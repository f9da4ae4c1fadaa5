import type { Verdict } from '../model/finding.ts';

/** The differences that a run saw and that do not fail it. */
export const SET_ASIDE = [
  { key: 'flaky', title: 'Flaky', reason: 'Seen once, but not again from a clean start' },
  { key: 'unconfirmed', title: 'Unconfirmed', reason: 'Seen as the budget ran out' },
  { key: 'alreadyThere', title: 'Already there', reason: 'The golden build has it too' },
  { key: 'approved', title: 'Approved', reason: 'It is an intended change' },
] as const satisfies readonly { key: keyof Verdict; title: string; reason: string }[];

/** The heading of the findings that come last. */
export const MINOR_FINDINGS = 'Additions and rewordings';
