import type { ReportOptions } from '../config/options.ts';
import type { Result } from '../model/finding.ts';
import { counted } from '../model/text.ts';
import { percent } from './words.ts';

type Minimums = Pick<ReportOptions, 'minCoverage' | 'minChangeCoverage'>;

/** The message for a run that covered less than the options ask for. */
export function shortfallOf(result: Result, { minCoverage = 0, minChangeCoverage = 0 }: Minimums): string | undefined {
  const { findings } = result;
  const found = findings.length > 0 ? ` It has ${counted(findings.length, 'finding')} even so.` : '';
  return shortfallOfTests(result, minCoverage, found) ?? shortfallOfChanges(result, minChangeCoverage, found);
}

function shortfallOfChanges({ changes }: Result, least: number, found: string): string | undefined {
  if (least === 0) return undefined;
  if (!changes)
    return `The run could not probe the app's code, so it does not meet --min-change-coverage.${found} Leave that out for this app.`;
  const ran = changes.filter((change) => change.ran).length;
  if (changes.length === 0 || ran / changes.length >= least) return undefined;
  return `The tests ran ${percent(ran, changes.length)} of the changes (${ran} of ${changes.length}), less than --min-change-coverage.${found} The report lists the rest: give a larger --budget, or write a row that gets there.`;
}

/** Of the feasible events, pairs or tuples that it set out to cover. */
function shortfallOfTests({ coverage, complete }: Result, least: number, found: string): string | undefined {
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
