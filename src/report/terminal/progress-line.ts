import type { Progress } from '../../model/run-event.ts';
import { counted } from '../../model/text.ts';
import { duration } from '../words.ts';

export const STAGE_WORDS: Record<Progress['stage'], string> = {
  resume: 'Going on where the last run stopped',
  rip: 'Ripping the GUI',
  record: 'Recording the golden build',
  check: 'Running tests',
  replay: 'Replaying the recording',
  approve: 'Taking the changes into the recording',
  export: 'Trying locators on the golden build',
  measure: 'Measuring coverage',
  mutate: 'Running tests on faults',
};

/** `perMs` is how fast `done` has grown in this stage; 0 while that is not known. */
export function progressLine({ stage, done, queued, budgetLeftMs, findings }: Progress, perMs: number): string {
  const leftMs = Math.min(perMs > 0 ? queued / perMs : Infinity, budgetLeftMs);
  const parts = [
    counted(done, stage === 'rip' ? 'event' : stage === 'mutate' ? 'fault' : 'test'),
    queued > 0 && `${queued.toLocaleString('en-US')} to go`,
    findings.length > 0 && counted(findings.length, 'finding'),
    Number.isFinite(leftMs) &&
      leftMs > 0 &&
      `${leftMs < budgetLeftMs ? 'about' : 'at most'} ${duration(Math.ceil(leftMs / 1000))} left`,
  ];
  return `${STAGE_WORDS[stage]}: ${parts.filter(Boolean).join(', ')}`;
}
