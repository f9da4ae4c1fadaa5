import { uniq } from 'es-toolkit/array';
import type { VNode } from 'preact';
import type { CodeChange } from '../../../model/change.ts';
import { changeInWords } from '../../change-lines.ts';
import type { ShownFinding } from '../../report-data.ts';
import { Command } from '../parts/command.tsx';
import { FirstFew } from '../parts/first-few.tsx';
import { linkTo } from '../route.ts';
import { Differences, FoldedDifferences } from './differences.tsx';
import { Kind } from './kind.tsx';
import { Pictures } from './pictures.tsx';
import { SpecSource } from './spec-source.tsx';
import { Steps } from './steps.tsx';

const MOST_CHANGES = 5;

export function FindingDetail({ finding }: { finding: ShownFinding }): VNode {
  const { id, kind, summary, title = summary, steps, differences, folded, shots, changedCode } = finding;
  const crashes = differences.filter((difference) => difference.kind === 'crash');
  const others = differences.filter((difference) => difference.kind !== 'crash');
  return (
    <article class="finding" aria-label="Finding">
      <header>
        <p>
          <Kind kind={kind} />{' '}
          <a class="permalink" href={linkTo('findings', id)} title="The link to this finding">
            {id}
          </a>
        </p>
        <h2>{title}</h2>
      </header>
      <Steps steps={steps} />
      {uniq(crashes.map(({ widget, actual = widget, stack }) => withMessage(stack, actual))).map((text) => (
        <pre key={text} class="stack">
          {text}
        </pre>
      ))}
      {(shots.golden || shots.candidate) && <Pictures shots={shots} />}
      {others.length > 0 && <Differences differences={others} />}
      {folded && <FoldedDifferences folded={folded} />}
      {changedCode && <ChangedCode changes={changedCode} />}
      <NextSteps finding={finding} />
    </article>
  );
}

function ChangedCode({ changes }: { changes: readonly CodeChange[] }): VNode {
  return (
    <section aria-label="Changed code">
      <h3>Changed code that these steps run</h3>
      <FirstFew items={changes.map(changeInWords)} most={MOST_CHANGES}>
        {(shown) => (
          <ul>
            {shown.map((words) => (
              <li key={words}>
                <code>{words}</code>
              </li>
            ))}
          </ul>
        )}
      </FirstFew>
    </section>
  );
}

function NextSteps({ finding: { commands, spec, trace } }: { finding: ShownFinding }): VNode | null {
  if (!(commands.replay || commands.approve || spec || trace)) return null;
  return (
    <section aria-label="Fix or accept">
      <h3>Fix or accept</h3>
      {commands.replay && <Command title="See it again" line={commands.replay} />}
      {commands.approve && <Command title="Accept it as intended" line={commands.approve} />}
      {trace && <Command title="Trace, from this folder" line={`npx playwright show-trace ${trace}`} />}
      <p class="links">
        {trace && <a href={fileLink(trace)}>Playwright trace</a>}
        {spec && <a href={fileLink(spec.path)}>Playwright spec</a>}
      </p>
      {spec && <SpecSource {...spec} />}
    </section>
  );
}

function withMessage(stack: string | undefined, message: string): string {
  return stack?.includes(message) ? stack : [message, stack].filter(Boolean).join('\n');
}

function fileLink(path: string): string {
  return `./${path.split(/[\\/]/).map(encodeURIComponent).join('/')}`;
}
