// Records the default plan with no config, and says how many rows ran to their end and how many pairs were covered.
import { adequacy, record } from '../dist/src/index.js';
import { served } from './subjects.mjs';

const SUBJECTS = {
  'The example': { target: () => 'examples/editor/golden.html', budget: '2m' },
  'TodoMVC vanillajs': { target: () => served('TodoMVC vanillajs'), budget: '1m' },
  TinyMCE: { target: () => served('TinyMCE'), budget: '5m' },
};

const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
const chosen = process.argv.slice(2);

const table = {};
for (const [name, { target, budget }] of Object.entries(SUBJECTS)) {
  if (chosen.length > 0 && !chosen.some((part) => name.includes(part))) continue;
  const { recording, model } = await record(await target(), { budget });
  const { rows, events, 't-star-cover': pairs } = adequacy(recording, { model });
  table[name] = {
    events: `${events.covered} of ${events.total}`,
    groups: model.groups.length,
    rows: rows.total,
    'ran to their end': percent(rows.complete, rows.total),
    '2*-cover of the feasible': percent(pairs.covered, pairs.total - pairs.infeasible),
    infeasible: percent(pairs.infeasible, pairs.total),
  };
}
console.table(table);
