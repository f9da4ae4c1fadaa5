import { uniq } from 'es-toolkit/array';
import { eventOf } from '../../model/fields.ts';
import { headlineOf } from '../headline.ts';
import type { ReportData, ShownFinding } from '../report-data.ts';
import { SET_ASIDE } from '../set-aside.ts';
import { indented, paragraphs, printable } from '../words.ts';

interface JunitCase {
  name: string;
  failure?: ShownFinding;
  /** Why the run proves too little. */
  error?: string;
  /** The reason. */
  skipped?: string;
}

/** The headline, a failing case for each finding, a passing one for each event that ran without one, and the rest skipped. */
export function junitOf(data: ReportData): string {
  const { findings, run } = data;
  const { text, isPartial } = headlineOf(data);
  const error = data.error ?? run?.shortfall;
  const failures = findings.map((finding) => ({ name: `${finding.summary} [${finding.id}]`, failure: finding }));
  const blamed = new Set(findings.map(({ steps }) => steps.at(-1)?.event));
  const suites: Record<string, JunitCase[]> = {
    findings: failures,
    coverage: [{ name: text, error, skipped: isPartial && !error ? text : undefined }],
    events: [
      ...uniq(run?.testedEvents.map(eventOf) ?? [])
        .filter((event) => !blamed.has(event))
        .map((name) => ({ name })),
      ...(run?.skipped ?? []).map(({ event, reason }) => ({ name: event, skipped: reason })),
    ],
    'set-aside': SET_ASIDE.flatMap(({ key, title, reason }) =>
      (run?.[key] ?? []).map(({ id, summary }) => ({ name: `${summary} [${id}]`, skipped: `${title}. ${reason}.` })),
    ),
  };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!-- guirip-junit -->',
    `<testsuites name="guirip" ${counts(Object.values(suites).flat())} time="${(run?.stats.seconds ?? 0).toFixed(3)}">`,
    ...indented(Object.entries(suites).flatMap(([name, cases]) => suiteLines(`guirip.${name}`, cases))),
    '</testsuites>',
    '',
  ].join('\n');
}

function counts(cases: readonly JunitCase[]): string {
  const having = (key: keyof JunitCase): number => cases.filter((each) => each[key]).length;
  return `tests="${cases.length}" failures="${having('failure')}" errors="${having('error')}"`;
}

function suiteLines(suite: string, cases: readonly JunitCase[]): string[] {
  if (cases.length === 0) return [];
  const skipped = cases.filter((each) => each.skipped !== undefined).length;
  return [
    `<testsuite name="${suite}" ${counts(cases)} skipped="${skipped}" time="0">`,
    ...indented(
      cases.map(
        (each) => `<testcase classname="${suite}" name="${escaped(each.name)}" time="0">${outcome(each)}</testcase>`,
      ),
    ),
    '</testsuite>',
  ];
}

function outcome({ failure, error, skipped }: JunitCase): string {
  if (error) return `<error message="${escaped(error)}"/>`;
  if (failure)
    return `<failure type="${failure.kind}" message="${escaped(failure.summary)}">${explanation(failure)}</failure>`;
  return skipped === undefined ? '' : `<skipped message="${escaped(skipped)}"/>`;
}

function explanation(finding: ShownFinding): string {
  const { steps, sentences, foldedSentences = [], differences, commands, spec, trace } = finding;
  const pointers = { Replay: commands.replay, Approve: commands.approve, Spec: spec?.path, Trace: trace };
  const groups = [
    steps.length > 0 ? steps.map(({ label }, index) => `${index + 1}. ${label}`) : ['On loading the page'],
    sentences,
    foldedSentences,
    differences.flatMap(({ stack }) => stack?.split('\n') ?? []),
    Object.entries(pointers).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
  ];
  return paragraphs(groups.map((lines) => lines.map(escaped)));
}

/** XML 1.0 cannot hold most control characters, half a surrogate pair, U+FFFE or U+FFFF, even as references. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
