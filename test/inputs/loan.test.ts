import { cpSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { launchBrowser } from '../../src/browser/chromium/launch.ts';
import { guirip } from '../cli/in-process.ts';
import { write } from '../cli/run.ts';

test("the loan example's rounding fault is found by its simulator, and its golden build is right", async () => {
  cpSync('examples/loan', test.info().outputPath(), { recursive: true });
  await write('package.json', '{"type": "module"}');
  await write(
    'guirip.yaml',
    `${readFileSync('examples/loan/guirip.yaml')}    criteria: [tree]\nworkers: 1\nexclude: ['press *', 'clear *']\n`,
  );
  const results = ({ traceability }) => traceability.requirements.map(({ result }) => result).join();

  const golden = await guirip('check golden.html --criterion events --json');
  expect([golden.status, results(golden.json)]).toEqual([0, `${'passed,'.repeat(6)}no-test`]);

  const { json } = await guirip('check faulty.html --criterion events --json');
  expect(results(json)).toBe('failed,passed,failed,failed,passed,passed,no-test');
  expect(json.findings).toMatchObject([
    {
      summary: 'result of "Monthly payment": expected "$2,022.62", got "$2,022.61"',
      steps: [{ label: 'type "320000" into spinbutton "Amount ($)"' }, { label: 'click button "Price"' }],
    },
  ]);
  const [{ id, spec }] = json.findings;
  expect(readFileSync(test.info().outputPath(spec), 'utf8')).toContain("getByText('$2,022.62'");

  const [, command] = /guirip (replay .*)/.exec(readFileSync(test.info().outputPath('.guirip/summary.md'), 'utf8'));
  expect((await guirip(`${command} --json`)).json.findings).toMatchObject([{ id }]);

  await using browser = await launchBrowser(false);
  const page = await browser.newPage();
  await page.goto(pathToFileURL(test.info().outputPath(json.report)).href);
  await page.getByRole('link', { name: 'Requirements' }).click();
  await expect(page.getByRole('row', { name: /^R7 no test/ })).toBeVisible();
});
