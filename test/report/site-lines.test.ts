import { expect, test } from '@playwright/test';
import { markdownOf } from '../../src/report/ci/markdown.ts';
import { siteLines } from '../../src/report/site-lines.ts';
import { WRITES } from '../../src/safety/writes.ts';
import { reportDataOf } from './samples.ts';

const pages = Array.from({ length: 100 }, (_, n) => ({ name: `Page ${n}`, route: `/${n}`, reached: n < 60 }));

test('a large app takes three lines', () => {
  const forms = pages.slice(0, 9).map(({ route }, n) => ({ name: 'Save', page: route, sent: n < 4, reason: WRITES }));
  expect(siteLines({ pages, forms })).toEqual([
    'Reached 60 of 100 pages: "Page 0", "Page 1", "Page 2" and 57 more.',
    'Seen but not reached: "Page 60", "Page 61", "Page 62" and 37 more.',
    'Sent 4 of 9 forms. Not sent: "Save" on "Page 4" (it writes to the server), "Save" on "Page 5" (it writes to the server) and 3 more.',
  ]);
});

test('one page is not spoken of, and nor are the pages in the replay of one finding', () => {
  const one = pages.slice(0, 1);
  expect(siteLines({ pages: one })).toEqual([]);
  expect(siteLines({ pages: one, forms: [{ name: 'Add', page: '/0', sent: true }] })).toEqual([
    'Sent 1 of 1 form: "Add".',
  ]);
  expect(siteLines({ pages, onlyFinding: 'ab12' })).toEqual([]);
});

test('in Markdown, the names stand in code', () => {
  expect(markdownOf(reportDataOf([]))).toContain(`- Reached 1 of 2 pages: \`Editor\`.
- Seen but not reached: \`Settings\`.
- Sent 0 of 1 form. Not sent: \`Publish\` on \`Editor\` (\`it writes to the server\`).
`);
});
