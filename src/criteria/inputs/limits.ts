import { GuiripError } from '../../model/errors.ts';

/** Past these a job would take more than seconds. */
const LIMITS = {
  partitions: 200,
  'blocks in one partition': 1000,
  constraints: 500,
  'partitions in one combination': 6,
  rows: 50_000,
  'combinations to cover': 1_000_000,
  'combinations in all rows': 10_000_000,
  'steps to work out what the constraints allow': 20_000_000,
};

export function checkLimit(amount: number, unit: keyof typeof LIMITS, wayOut: string): void {
  if (amount <= LIMITS[unit]) return;
  const [asked, limit] = [amount, LIMITS[unit]].map((count): string => count.toLocaleString('en-US'));
  throw new GuiripError('too-large', `This takes at least ${asked} ${unit}, and the limit is ${limit}. ${wayOut}.`);
}
