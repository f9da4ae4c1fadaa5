import { GuiripError } from '../model/errors.ts';
import type { Result } from '../model/finding.ts';
import { counted, percent } from '../report/words.ts';

/** Refuses a run that covered less than `least` of the feasible events, pairs or tuples that it set out to. */
export function requireCoverage({ coverage, complete, findings }: Result, least = 0): void {
  for (const [name, { covered, total, infeasible }] of Object.entries(coverage)) {
    const feasible = total - infeasible;
    if (feasible === 0 || covered / feasible >= least) continue;
    const found = findings.length > 0 ? ` It has ${counted(findings.length, 'finding')} even so.` : '';
    throw new GuiripError(
      'not-enough-tested',
      `The run covered ${percent(covered, feasible)} of the feasible ${name} (${covered} of ${feasible}), less than --min-coverage.${found} ` +
        (complete ? 'Give a suite that covers more.' : 'Give a larger --budget.'),
    );
  }
}
