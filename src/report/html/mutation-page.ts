import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type MutationResults, mutationJson } from '../data/mutation-json.ts';

/** The viewer loads nothing from elsewhere, and with this no text of the app can make it. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

function viewer(): string {
  const path = createRequire(import.meta.url).resolve('mutation-testing-elements/mutation-test-elements.js');
  // These occur only in its strings and patterns, where the escape means the same.
  return readFileSync(path, 'utf8').replace(/<(?=\/script|!--)/gi, '\\x3c');
}

/** One page that shows the mutants in their source, with no network. */
export function mutationHtml(results: MutationResults): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="guirip-mutation">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width">
<title>Mutants</title>
<script>${viewer()}</script>
<mutation-test-report-app title-postfix="guirip"></mutation-test-report-app>
<script type="application/json" id="results">${mutationJson(results).replaceAll('<', '\\u003c')}</script>
<script>
const app = document.querySelector('mutation-test-report-app');
app.addEventListener('theme-changed', () => (document.body.style.background = app.themeBackgroundColor));
app.report = JSON.parse(document.getElementById('results').textContent);
</script>
</html>
`;
}
