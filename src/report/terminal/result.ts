import { uniq } from 'es-toolkit/array';
import { groupBy } from '../../model/collections.ts';
import type { Finding, Result } from '../../model/finding.ts';
import type { Drift, Model, SkippedEvent } from '../../model/gui.ts';
import { counted } from '../../model/text.ts';
import { changeInWords, NEVER_RAN, neverRan } from '../change-lines.ts';
import { headlineOf, type Overlap, type Tested, type TestedRun } from '../headline.ts';
import { MINOR_FINDINGS, SET_ASIDE } from '../set-aside.ts';
import { siteLines } from '../site-lines.ts';
import { coverageLines, overlapLines, totals } from '../totals.ts';
import { firstFew, indented, paragraphs, printable } from '../words.ts';
import { findingLines } from './finding.ts';
import { requirementLines } from './requirements.ts';
import { type Look, sectionIn } from './style.ts';

const MOST_LINES = 10;
const MOST_EVENTS_A_REASON = 5;
const COLOURS = { failed: 'red', partial: 'yellow', passed: 'green' } as const;

/** What `check` and `replay` print. The verdict comes last, where a terminal leaves it in view. */
export function formatResult(result: Result & TestedRun, look: Look): string {
  const section = sectionIn(look);
  return paragraphs([
    ...allFindings(result.findings, look),
    section('Requirements', requirementLines(result.traceability?.requirements ?? [], 'test')),
    ...caveats(result, look),
    nextSteps(result.findings, look),
    [
      `Ran ${totals(result)}.`,
      ...siteLines(result),
      ...coverageLines(result),
      headline({ findings: result.findings, run: result }, look),
    ],
  ]);
}

export function formatFindings(findings: readonly Finding[], look: Look, overlap?: Overlap): string {
  return paragraphs([
    ...allFindings(findings, look),
    nextSteps([], look),
    [...overlapLines(overlap), headline({ findings, overlap }, look)],
  ]);
}

export function formatRecorded(result: Result & TestedRun, path: string, look: Look): string {
  return paragraphs([
    ...caveats(result, look),
    [
      `Wrote ${totals(result)} to ${path}.`,
      ...siteLines(result),
      ...coverageLines(result),
      headline({ findings: [], run: result }, look),
    ],
  ]);
}

export function formatModel(
  { events, windows, skipped }: Model,
  { added, removed }: Drift,
  path: string,
  look: Look,
): string {
  const section = sectionIn(look);
  const listed = (ids: string[]): string[] => firstFew(ids.map(printable), MOST_LINES);
  const size = `${counted(events.length, 'event')} in ${counted(windows.length, 'window')}`;
  return paragraphs([
    section('Not ripped', skippedLines(skipped)),
    section('Added since the last rip', listed(added)),
    section('Removed since the last rip', listed(removed)),
    [`Wrote ${size} to ${path}.`],
  ]);
}

function allFindings(findings: readonly Finding[], look: Look): string[][] {
  const firstMinor = findings.find(({ isMinor }) => isMinor);
  return findings.flatMap((finding) => [
    finding === firstMinor ? [look.style.bold(`${MINOR_FINDINGS}:`)] : [],
    findingLines(finding, look),
  ]);
}

function nextSteps(findings: readonly Finding[], { report, isAlone }: Look): string[] {
  const approval = isAlone ? '' : ' If a change is intended, run "guirip approve <id>".';
  return [
    ...(findings.length > 0 ? [`Add --headed to watch a replay.${approval}`] : []),
    ...(report ? [`Report: ${printable(report)}`] : []),
  ];
}

function caveats(result: Result, look: Look): string[][] {
  const { skipped, masks } = result;
  const section = sectionIn(look);
  const masked = uniq(masks.map(({ place, property, example }) => printable(`${property} of ${place}: ${example}`)));
  return [
    ...SET_ASIDE.map(({ key, title, reason }) =>
      section(`${title}: ${reason.toLowerCase()}`, briefly(result[key] ?? [])),
    ),
    section('Not tested', skippedLines(skipped)),
    section(NEVER_RAN, firstFew(neverRan(result).map(changeInWords).map(printable), MOST_LINES)),
    section('Masked: varies in the golden build itself', firstFew(masked, MOST_LINES)),
  ];
}

function briefly(findings: readonly Finding[]): string[] {
  const lines = findings.map(({ id, summary, steps }) => {
    const last = steps.at(-1);
    return printable(`${summary} (${last ? `step ${steps.length}: ${last.label}` : 'on loading'}) [${id}]`);
  });
  return firstFew(lines, MOST_LINES);
}

function skippedLines(skipped: readonly SkippedEvent[]): string[] {
  return [...groupBy(skipped, ({ reason }) => reason)].flatMap(([reason, group]) => {
    const events = group.map(({ event }) => printable(event));
    return [
      `${counted(events.length, 'event')}: ${printable(reason)}`,
      ...indented(firstFew(events, MOST_EVENTS_A_REASON)),
    ];
  });
}

function headline(tested: Tested, { style }: Look): string {
  const { state, text } = headlineOf(tested);
  return style[COLOURS[state]].bold(`${text}.`);
}
