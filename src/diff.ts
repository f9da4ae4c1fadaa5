import { diffRecordings, diffSnapshots } from '../oracles/index.ts';
import { GuiripError } from './model/errors.ts';
import type { Finding } from './model/finding.ts';
import type { Options } from './model/options.ts';
import type { Recording, Snapshot } from './model/suite.ts';
import { settingsOf } from './settings.ts';

/** Compares two snapshots or two recordings, with no browser. The first is the golden one. */
export async function diff<T extends Snapshot | Recording>(a: T, b: T, options: Options = {}): Promise<Finding[]> {
  const { rules } = await settingsOf(options);
  const [golden, candidate]: (Snapshot | Recording)[] = [a, b];
  if (golden && candidate && 'tests' in golden && 'tests' in candidate) return diffRecordings(golden, candidate, rules);
  if (golden && candidate && 'observation' in golden && 'observation' in candidate)
    return diffSnapshots(golden, candidate, rules);
  throw new GuiripError('bad-file', 'A snapshot cannot be compared with a recording. Give two of one kind.');
}
