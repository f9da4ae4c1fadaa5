import type { Finding, Folded } from '../../model/finding.ts';
import { counted } from '../../model/text.ts';
import { foldedLines } from '../folded.ts';
import { firstFew, paragraphs, printable } from '../words.ts';
import { type Look, sectionIn } from './style.ts';

const MOST_LINES = 10;

export interface Approval {
  /** All findings of the last run. */
  findings: readonly Finding[];
  /** Findings by their ids. */
  approved: string[];
  left: string[];
  /** Those of `left` that were asked for, but that the candidate no longer shows as they were reported. */
  changed: string[];
  /** Events by their ids. */
  added: string[];
  removed: string[];
  /** How many were recorded for the added events. */
  tests: number;
  /** What the candidate shows and no finding did. */
  strays: Folded[];
  /** The recording's path, unless the last run's builds were started by guirip and it was left as it is. */
  recording?: string;
  /** The path of the approvals file, where there is one. */
  approvals?: string;
}

export function formatApproval(told: Approval, { style, describe }: Look): string {
  const section = (title: string, lines: string[]): string[] =>
    sectionIn({ style })(title, firstFew(lines.map(printable), MOST_LINES));
  const summaries = (ids: string[]): string[] =>
    told.findings.filter(({ id }) => ids.includes(id)).map(({ id, summary }) => `${summary} [${id}]`);
  return paragraphs([
    section('Approved', summaries(told.approved)),
    section(`New events, in ${counted(told.tests, 'new test')}`, told.added),
    section('Events that are gone', told.removed),
    section('Still findings', summaries(told.left.filter((id) => !told.changed.includes(id)))),
    section('Not approved: the candidate no longer shows them as reported', summaries(told.changed)),
    section('Not taken in: differences that belong to no finding of the last run', foldedLines(told.strays, describe)),
    told.strays.length + told.changed.length > 0 ? ['Replay the candidate to see what differs now.'] : [],
    [
      `Took ${counted(told.approved.length, 'finding')} into ${printable([told.approvals ?? [], told.recording ?? []].flat().join(' and '))}.`,
    ],
  ]);
}
