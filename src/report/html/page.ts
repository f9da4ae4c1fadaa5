import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { AdequacyReport } from '../../model/adequacy.ts';
import type { Study } from '../../model/study.ts';
import { ROW_CRITERIA } from '../../model/suite.ts';
import { headlineOf } from '../headline.ts';
import { pack } from '../packing.ts';
import type { ReportData } from '../report-data.ts';
import { poolInWords, type ShownStudy } from '../study-words.ts';

export function htmlReport(data: ReportData): Promise<string> {
  const { run } = data;
  const shown = run ? { ...data, run: { ...run, adequacy: withoutUnshown(run.adequacy) } } : data;
  return page(headlineOf(data).text, shown, '#report-script');
}

/** The study's report has a script of its own, since the plots' library would treble the size of every report. */
export function htmlStudy(study: Study, target: string): Promise<string> {
  const { scaledDown, results } = study;
  return page(
    'Study',
    { target, summary: poolInWords(study), scaledDown, results } satisfies ShownStudy,
    '#study-script',
  );
}

/** One file that needs nothing else, and may load nothing else. */
async function page(title: string, shown: object, client: string): Promise<string> {
  const [script, style] = await Promise.all([bundle(client), bundle('#report-style')]);
  const policy = `default-src 'none'; script-src ${hashSource(script)}; style-src ${hashSource(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="guirip-report">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · guirip</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>${title}. The rest of this report needs JavaScript. Where a CI server forbids that, download the file.</noscript>
<script type="application/json" id="data">${pack(shown)}</script>
<script>${script}</script>
</body>
</html>
`;
}

function bundle(name: string): Promise<string> {
  return readFile(createRequire(import.meta.url).resolve(name), 'utf8');
}

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** A group lists up to thousands of missing tuples, and only the infeasible ones without positions are shown. */
function withoutUnshown(adequacy: AdequacyReport): AdequacyReport {
  const groups = adequacy.groups.map((group) => {
    const slim = { ...group };
    for (const criterion of ROW_CRITERIA) {
      const missing = group[criterion].missing.filter(({ infeasible, positions }) => infeasible && !positions);
      slim[criterion] = { ...group[criterion], missing };
    }
    return slim;
  });
  return { ...adequacy, groups };
}
