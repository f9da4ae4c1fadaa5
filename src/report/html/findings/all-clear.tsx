import type { VNode } from 'preact';
import type { Subject } from '../../subject.ts';
import { coverageLines, totals } from '../../totals.ts';
import { counted } from '../../words.ts';
import { caveatCount } from '../coverage/caveats.tsx';
import { linkTo } from '../route.ts';

export function AllClear({ run }: Pick<Subject, 'run'>): VNode {
  const caveats = run ? caveatCount(run) : 0;
  return (
    <div class="all-clear">
      <svg viewBox="0 0 48 48" aria-hidden="true">
        <circle cx="24" cy="24" r="24" />
        <path d="m14 25 7 7 13-15" />
      </svg>
      <h2>{run ? `No findings in ${totals(run)}` : 'No differences between the two files'}</h2>
      {run && (
        <>
          {coverageLines(run).map((line) => (
            <p key={line} class="muted">
              {line}
            </p>
          ))}
          <p class="links">
            <a href={linkTo('coverage')}>See what was covered</a>
            {caveats > 0 && <a href={linkTo('caveats')}>See {counted(caveats, 'caveat')}</a>}
          </p>
        </>
      )}
    </div>
  );
}
