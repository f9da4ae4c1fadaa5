import { expect } from '@playwright/test';
import { Noise } from '../../replayer/record/noise.ts';
import { record, replay } from '../../src/index.ts';
import { button, rules, seen, text } from '../oracles/states.ts';
import { test, UNHURRIED } from '../support/product.ts';

const asking = (name) =>
  `<button onclick="fetch('/${name}').then(async (r) => (${name}Out.textContent = await r.text()))">${name}</button><p id="${name}Out">-</p>`;

test('an error page in one of two runs is no noise', () => {
  const failed = seen([text('Sorry')], { kind: 'server error', message: '500 for GET /cart' });
  const [good, bad] = [seen([button('Pay')]), failed].map((one) => ({ steps: [], observations: [one] }));
  const noise = new Noise(rules());
  noise.learn(good, bad);
  noise.learn(bad, good);
  expect(noise.masks).toEqual([]);
});

test("a passing error of the golden build is not recorded, and hides no later build's fault", async ({ serve }) => {
  const at = async (answer) => (await serve(asking('sum'), { '/sum': answer })).url;
  const steady = await at((response) => response.end('Total 59'));
  const { model } = await record(steady, { ...UNHURRIED, suite: { rows: [[]] } });
  let calls = 0;
  const shaky = await at((response) =>
    calls++ === 0 ? response.writeHead(500).end('Sorry') : response.end('Total 59'),
  );
  const { recording } = await record(shaky, { ...UNHURRIED, model, suite: { rows: [['sum']] } });
  expect([calls > 1, recording.masks]).toEqual([true, []]);
  const { findings } = await replay(await at((response) => response.end('Total NaN')), recording, UNHURRIED);
  expect(findings.map(({ summary }) => summary)).toEqual(['text: expected "Total 59", got "Total NaN"']);
});
