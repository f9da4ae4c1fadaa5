import type { ChalkInstance } from 'chalk';
import { uniq } from 'es-toolkit/array';
import type { Finding } from '../../model/finding.ts';
import { changeInWords } from '../change-lines.ts';
import { foldedLines } from '../folded.ts';
import { firstFew, indented, printable } from '../words.ts';
import type { Look } from './style.ts';

const MOST_DIFFERENCES = 4;
const MOST_FOLDED = 8;
const MOST_FRAMES = 3;
const MOST_CHANGES = 3;

export function findingHeadline({ id, summary, title = summary }: Finding, style: ChalkInstance): string {
  return `${style.red('✗')} ${style.bold(printable(title))} ${style.dim(`[${printable(id)}]`)}`;
}

export function findingLines(finding: Finding, { style, describe, replayCommand, specOf }: Look): string[] {
  const steps = finding.steps.map(({ label }, index) => `${index + 1}. ${printable(label)}`);
  const differences = uniq(finding.differences.map(describe))
    .filter((words) => !finding.summary.includes(words))
    .map((words) => `→ ${printable(words)}`);
  const folded = firstFew(foldedLines(finding.folded, describe).map(printable), MOST_FOLDED);
  const changes = firstFew((finding.changedCode ?? []).map(changeInWords).map(printable), MOST_CHANGES);
  return [
    findingHeadline(finding, style),
    ...indented([
      ...(steps.length > 0 ? steps : ['On loading the page']),
      ...firstFew(differences, MOST_DIFFERENCES).map((line) => style.yellow(line)),
      ...indented(topFrames(finding)).map((line) => style.dim(line)),
      ...(folded.length > 0 ? ['Put down to the same cause:', ...indented(folded)] : []),
      ...(changes.length > 0 ? ['Runs this changed code:', ...indented(changes)] : []),
      ...(replayCommand ? [style.dim(`Replay: ${printable(replayCommand(finding.id))}`)] : []),
      ...(specOf ? [style.dim(`Spec:   ${printable(specOf(finding.id))}`)] : []),
    ]),
  ];
}

function topFrames({ differences }: Finding): string[] {
  const lines = differences.find(({ stack }) => stack)?.stack?.split('\n') ?? [];
  return lines
    .map((line) => printable(line.trim()))
    .filter((line) => line.startsWith('at '))
    .slice(0, MOST_FRAMES);
}
