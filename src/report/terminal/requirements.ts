import type { RequirementTrace } from '../../model/partitions.ts';
import { printable, table } from '../words.ts';

/** The traceability matrix. `noun` is what its numbers count. */
export function requirementLines(matrix: readonly RequirementTrace[], noun: string): string[] {
  return table(
    matrix.map(({ requirement, text, tests, result }): string[] => [
      printable(requirement),
      tests.length > 0 ? `${noun}${tests.length === 1 ? '' : 's'} ${tests.join(', ')}` : '',
      result.replace('-', ' '),
      printable(text),
    ]),
    'left',
  );
}
