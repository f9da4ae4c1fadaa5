import { uniqBy } from 'es-toolkit/array';
import type { VNode } from 'preact';
import { groupBy } from '../../../model/collections.ts';
import type { SkippedEvent } from '../../../model/gui.ts';
import type { Mask } from '../../../model/suite.ts';
import { counted } from '../../../model/text.ts';
import { changeInWords, NEVER_RAN, neverRan } from '../../change-lines.ts';
import { headlineOf } from '../../headline.ts';
import { SET_ASIDE } from '../../set-aside.ts';
import { cutShort } from '../../totals.ts';
import { tupleInWords } from '../../words.ts';
import { Steps } from '../findings/steps.tsx';
import { FirstFew } from '../parts/first-few.tsx';
import { Section } from '../parts/section.tsx';
import { Table } from '../parts/table.tsx';
import type { CoveredRun } from './pairs.ts';

const MOST_EVENTS_A_REASON = 5;

/** Infeasible tuples are not counted: no user can take them either. */
export function caveatCount(run: CoveredRun): number {
  const lists = [...SET_ASIDE.map(({ key }) => run[key] ?? []), run.skipped, run.masks, neverRan(run)];
  return lists.reduce((sum, { length }) => sum + length, limitOf(run) ? 1 : 0);
}

/** What kept the run from testing more, where no list of skipped events says so. */
function limitOf(run: CoveredRun): string | undefined {
  if (!run.complete) return cutShort(run);
  if (run.onlyFinding) return 'Only the steps of one finding were replayed.';
  const isUnexplained = run.skipped.length === 0 && headlineOf({ findings: [], run }).isPartial;
  return isUnexplained ? 'The tests cover only a part of the app.' : undefined;
}

/** All that the verdict leaves out. */
export function CaveatsView({ run }: { run: CoveredRun }): VNode {
  const { skipped, masks, adequacy } = run;
  const tuples = [adequacy, ...adequacy.groups].flatMap((measures) => [
    ...measures['t-cover'].missing,
    ...measures['t-plus-cover'].missing,
  ]);
  const infeasible = uniqBy(
    tuples.filter((tuple) => tuple.infeasible),
    tupleInWords,
  );
  const infeasibleCount = adequacy['t-cover'].infeasible + adequacy['t-plus-cover'].infeasible;
  const limit = limitOf(run);
  const missed = neverRan(run);
  return (
    <div class="page">
      {caveatCount(run) === 0 && (
        <p class="empty">No event was skipped, no difference set aside and no value masked.</p>
      )}
      {limit && (
        <Section title="Only partly tested">
          <p class="notice">{limit} What did not run may behave differently.</p>
        </Section>
      )}
      {missed.length > 0 && (
        <Section title={NEVER_RAN} note="No test ran this code, so the verdict says nothing about it.">
          <Table
            label={NEVER_RAN}
            columns={['Change', 'Kind']}
            items={missed}
            cells={(change) => [<code>{changeInWords(change)}</code>, change.kind]}
          />
        </Section>
      )}
      {SET_ASIDE.filter(({ key }) => run[key]?.length).map(({ key, title, reason }) => (
        <Section key={key} title={title} note={`${reason}, so it does not fail the run.`}>
          <Table
            label={title}
            columns={['Difference', 'Steps', 'Id']}
            items={run[key] ?? []}
            cells={({ id, summary, steps }) => [summary, <Steps steps={steps} />, <code>{id}</code>]}
          />
        </Section>
      ))}
      {skipped.length > 0 && (
        <Section title="Not tested" note={`${counted(skipped.length, 'event')} did not run.`}>
          <Table
            label="Not tested"
            columns={['Reason', 'Events']}
            items={[...groupBy(skipped, ({ reason }) => reason)]}
            cells={([reason, events]) => [reason, <Events events={events} />]}
          />
        </Section>
      )}
      {masks.length > 0 && (
        <Section title="Masks" note="The marked parts vary in the golden build itself, so they are not compared.">
          <Table
            label="Masks"
            columns={['Place', 'Property', 'Example', 'What varies']}
            items={masks}
            cells={(mask) => [mask.place, mask.property, <Example mask={mask} />, whatVaries(mask)]}
          />
        </Section>
      )}
      {infeasibleCount > 0 && (
        <Section
          title="Infeasible"
          note={`${counted(infeasibleCount, 'tuple')} cannot run, side by side (→) or with a gap (→ … →). Listed: ${infeasible.length.toLocaleString('en-US')}.`}
        >
          {infeasible.length > 0 && (
            <Table
              label="Infeasible"
              columns={['Events']}
              items={infeasible}
              cells={(tuple) => [tupleInWords(tuple)]}
            />
          )}
        </Section>
      )}
    </div>
  );
}

function Events({ events }: { events: readonly SkippedEvent[] }): VNode {
  return (
    <FirstFew items={events} most={MOST_EVENTS_A_REASON}>
      {(shown) => shown.map(({ event }) => <div key={event}>{event}</div>)}
    </FirstFew>
  );
}

function Example({ mask: { example } }: { mask: Mask }): VNode {
  const [, before = example, varying, after] = /^(.*?)«(.*)»(.*)$/s.exec(example) ?? [];
  return (
    <code class="value">
      {before}
      {varying && <mark>{varying}</mark>}
      {after}
    </code>
  );
}

function whatVaries({ varies, chance }: Mask): string {
  return chance ? 'a random value' : varies === 'code' ? 'a number, time or id' : 'words';
}
