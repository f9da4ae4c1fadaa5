import type { CodeChange } from '../../model/change.ts';
import { counted, shortened } from '../../model/text.ts';
import { changeInWords, NEVER_RAN, neverRan } from '../change-lines.ts';
import { headlineOf } from '../headline.ts';
import type { ReportData, ShownFinding } from '../report-data.ts';
import { MINOR_FINDINGS, SET_ASIDE } from '../set-aside.ts';
import { siteLines } from '../site-lines.ts';
import { coverageLines, overlapLines, totals } from '../totals.ts';
import { firstFew, paragraphs, printable } from '../words.ts';

/** GitHub takes 65,536 characters. The rest is for the head, the foot and whatever a workflow adds. */
const ROOM_FOR_FINDINGS = 55_000;
const MOST_IN_FULL = 10;
const MOST_STEPS = 12;
const MOST_DIFFERENCES = 4;
const MOST_FOLDED = 8;
const MOST_CHANGES = { neverRan: 10, ofFinding: 3 };
const LONGEST_TEXT = 240;
const SIGNS = { failed: '❌', partial: '⚠️', passed: '✅' };

/** A summary for a pull request. An app's text stands only in code, where nothing links, mentions or renders. */
export function markdownOf(data: ReportData): string {
  const { builds, findings, run, overlap, error } = data;
  const { state, text } = headlineOf(data);
  const compared = builds && code(builds.candidate) + (builds.golden ? ` against ${code(builds.golden)}` : '');
  const notes = run
    ? [...siteLines(run, code), ...coverageLines(run), ...(run.shortfall ? [run.shortfall] : []), ...caveats(run)]
    : overlapLines(overlap);
  const unrun = changeItems(run ? neverRan(run) : []);
  const told = asManyAsFit(findings);
  const untold = findings.length - told.length;
  return `${paragraphs([
    ['<!-- guirip-summary -->', `## guirip: ${SIGNS[state]} ${text}`],
    compared ? [`${compared}${run ? `: ${totals(run)}` : ''}.`] : [],
    error ? [code(error)] : [],
    notes.map((line) => `- ${line}`),
    unrun.length > 0 ? [`${NEVER_RAN}:`, ...firstFew(unrun, MOST_CHANGES.neverRan)] : [],
    ...told.map((text) => [text]),
    untold > 0 ? [`… and ${counted(untold, 'more finding')} in the HTML report.`] : [],
  ])}\n`;
}

function caveats(run: NonNullable<ReportData['run']>): string[] {
  const unmet = run.traceability?.requirements.filter(({ result }) => result !== 'passed') ?? [];
  const parts = [
    ...SET_ASIDE.filter(({ key }) => run[key]?.length).map(
      ({ key, title }) => `${title}: ${counted(run[key]?.length ?? 0, 'difference')}.`,
    ),
    ...(unmet.length > 0 ? [`Not passed: ${counted(unmet.length, 'requirement')}.`] : []),
    ...(run.skipped.length > 0 ? [`Not tested: ${counted(run.skipped.length, 'event')}.`] : []),
    ...(run.masks.length > 0 ? [`Masked: ${counted(run.masks.length, 'value')}.`] : []),
  ];
  return parts.length > 0 ? [parts.join(' ')] : [];
}

function asManyAsFit(findings: readonly ShownFinding[]): string[] {
  const told: string[] = [];
  let room = ROOM_FOR_FINDINGS;
  for (const [index, finding] of findings.entries()) {
    const headline = `**${index + 1}.** ${code(finding.title ?? finding.summary)} (${code(finding.id)})`;
    const full = index < MOST_IN_FULL ? paragraphs([['---'], [headline], ...details(finding)]) : headline;
    const heading = finding.isMinor && !findings[index - 1]?.isMinor ? `### ${MINOR_FINDINGS}\n\n` : '';
    const text = heading + (full.length <= room ? full : headline);
    room -= text.length + '\n\n'.length;
    if (room < 0) break;
    told.push(text);
  }
  return told;
}

function details({
  summary,
  steps,
  sentences,
  foldedSentences = [],
  changedCode = [],
  commands,
}: ShownFinding): string[][] {
  const numbered = steps.map(({ label }, index) => `${index + 1}. ${code(label)}`);
  const others = sentences.filter((words) => !summary.includes(words)).map((words) => `- ${code(words)}`);
  const folded = foldedSentences.map((words) => `- ${code(words)}`);
  // An indented block has no fence that its text could close.
  const block = (title: string, command?: string): string[] =>
    command ? [title, '', `    ${printable(command)}`] : [];
  return [
    steps.length > 0 ? firstFew(numbered, MOST_STEPS) : ['On loading the page.'],
    others.length > 0 ? ['Also:', ...firstFew(others, MOST_DIFFERENCES)] : [],
    folded.length > 0 ? ['Put down to the same cause:', ...firstFew(folded, MOST_FOLDED)] : [],
    changedCode.length > 0
      ? ['Runs this changed code:', ...firstFew(changeItems(changedCode), MOST_CHANGES.ofFinding)]
      : [],
    block('Replay it:', commands.replay),
    block('Accept it:', commands.approve),
  ];
}

function changeItems(changes: readonly CodeChange[]): string[] {
  return changes.map((change) => `- ${code(changeInWords(change))}`);
}

/** GitHub does not read a very long fence as one, so a run of backticks in the text is broken up instead. */
function code(text: string): string {
  const line = shortened(printable(text), LONGEST_TEXT).replace(/`(?=`)/g, '` ') || ' ';
  return line.includes('`') ? `\`\` ${line} \`\`` : `\`${line}\``;
}
