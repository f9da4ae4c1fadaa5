import type { VNode } from 'preact';
import type { Tally } from '../../../model/finding.ts';
import { counted } from '../../../model/text.ts';
import { changeInWords, changeLines, NEVER_RAN, neverRan } from '../../change-lines.ts';
import { unplannedEvents } from '../../headline.ts';
import { siteLines } from '../../site-lines.ts';
import { cutShort } from '../../totals.ts';
import { caveatCount } from '../coverage/caveats.tsx';
import type { CoveredRun } from '../coverage/pairs.ts';
import { FirstFew } from '../parts/first-few.tsx';
import { Share } from '../parts/share.tsx';
import { linkTo } from '../route.ts';

const MOST_CHANGES = 3;

/** How far the verdict reaches: what was tested, and the changed code that never ran. */
export function Overview({ run }: { run: CoveredRun }): VNode {
  const missed = neverRan(run);
  const caveats = caveatCount(run);
  const notes = [
    ...siteLines(run),
    ...(run.changes?.length === 0 ? changeLines(run) : []),
    ...(run.complete ? [] : [cutShort(run)]),
  ];
  return (
    <section class="panel overview" aria-label="What was tested">
      <dl>
        {sharesOf(run).map(([name, tally]) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd>
              <b>{tally.covered.toLocaleString('en-US')}</b> of {tally.total.toLocaleString('en-US')}{' '}
              <Share tally={tally} />
            </dd>
          </div>
        ))}
      </dl>
      <div class="notes">
        {notes.map((line) => (
          <p key={line} class="muted">
            {line}
          </p>
        ))}
        <p class="links">
          <a href={linkTo('coverage')}>See what was covered</a>
          {caveats > 0 && <a href={linkTo('caveats')}>See {counted(caveats, 'caveat')}</a>}
        </p>
      </div>
      {missed.length > 0 && (
        <div class="notice">
          <h3>{NEVER_RAN}</h3>
          <FirstFew items={missed} most={MOST_CHANGES}>
            {(shown) => (
              <ul aria-label={NEVER_RAN}>
                {shown.map((change, index) => (
                  <li key={index}>
                    <code>{changeInWords(change)}</code>
                  </li>
                ))}
              </ul>
            )}
          </FirstFew>
        </div>
      )}
    </section>
  );
}

function sharesOf(run: CoveredRun): [name: string, tally: Tally][] {
  const { events, pairs } = run.coverage;
  // The replay of one finding does not set out to reach any page.
  const { pages = [], forms = [], changes = [] } = run.onlyFinding ? { changes: run.changes } : run;
  const shares: [string, Tally][] = [
    // As the headline counts them.
    ['Events run', { ...events, total: events.total + unplannedEvents(run) }],
    ['Pages reached', tallyOf(pages.map(({ reached }) => reached))],
    ['Forms sent', tallyOf(forms.map(({ sent }) => sent))],
    ['Pairs of events run', pairs],
    ['Code changes run', tallyOf(changes.map(({ ran }) => ran))],
  ];
  return shares.filter(([, { total }]) => total > 0);
}

function tallyOf(tested: readonly boolean[]): Tally {
  return { covered: tested.filter(Boolean).length, total: tested.length, infeasible: 0 };
}
