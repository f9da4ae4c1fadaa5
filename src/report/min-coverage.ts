import type { Result } from '../model/finding.ts';
import { counted, percent } from './words.ts';

/** The message for a run that covered less than `least` of the feasible events, pairs or tuples that it set out to. */
export function shortfallOf({ coverage, complete, findings }: Result, least = 0): string | undefined {
  const found = findings.length > 0 ? ` It has ${counted(findings.length, 'finding')} even so.` : '';
  // With nothing feasible there is no share to fall short.
  if (least > 0 && coverage.events.covered === 0)
    return `The run performed no event, so it does not meet --min-coverage.${found} See what the report lists as not tested, and whether the app starts.`;
  for (const [name, { covered, total, infeasible }] of Object.entries(coverage)) {
    const feasible = total - infeasible;
    if (feasible === 0 || covered / feasible >= least) continue;
    const advice = complete ? 'Give a suite that covers more.' : 'Give a larger --budget.';
    return `The run covered ${percent(covered, feasible)} of the feasible ${name} (${covered} of ${feasible}), less than --min-coverage.${found} ${advice}`;
  }
  return undefined;
}
