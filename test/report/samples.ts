import { collapse } from '../../ripper/graph/collapse.ts';
import { measureAdequacy } from '../../src/criteria/index.ts';
import type { Shot } from '../../src/model/evidence.ts';
import type { GuiEvent, Model } from '../../src/model/gui.ts';
import type { ReportData, ShownFinding } from '../../src/report/report-data.ts';

/** One white pixel. */
const IMAGE = 'UklGRiQAAABXRUJQVlA4IBgAAAAwAQCdASoBAAEAAwA0JaQAA3AA/vuUAAA=';

export const shot: Shot = {
  image: IMAGE,
  width: 1280,
  height: 720,
  boxes: [{ x: 1200, y: 690, width: 40, height: 12 }],
};

export function finding(id: string, changes: Partial<ShownFinding> = {}): ShownFinding {
  return {
    id,
    kind: 'state',
    summary: `The count of ${id} is wrong`,
    steps: ['Edit', 'Paste'].map((event) => ({ gesture: 'click', event, label: `click ${event}` })),
    differences: [
      { kind: 'state', widget: 'status', place: 'footer', property: 'text', expected: '12 words', actual: '13 words' },
    ],
    sentences: ['status: expected "12 words", got "13 words"'],
    shots: { golden: shot, candidate: shot },
    commands: { replay: `guirip replay new --finding ${id}`, approve: `guirip approve ${id}` },
    spec: { path: `specs/${id}.spec.ts`, source: `test('${id}', () => {});` },
    trace: `traces/${id}.zip`,
    ...changes,
  };
}

function event(id: string, window: string, changes: Partial<GuiEvent>): GuiEvent {
  const lists = { path: [], follows: [], enables: [], disables: [], changes: [], affects: [] };
  return { id, window, gesture: 'click', kind: 'system', ...lists, ...changes };
}

function modelOf(events: GuiEvent[], groups: Model['groups']): Model {
  return { windows: [], initial: [], events, groups, skipped: [], background: [] };
}

export const EDITOR = modelOf(
  [
    event('Edit', 'main', { kind: 'structural', follows: ['Copy', 'Paste'] }),
    event('Save', 'main', { follows: ['Edit', 'Save'] }),
    event('Copy', 'Edit menu', { path: ['Edit'], follows: ['Edit', 'Save'], enables: ['Paste'] }),
    event('Paste', 'Edit menu', { path: ['Edit', 'Copy', 'Edit'], follows: ['Edit'], given: { disables: ['Save'] } }),
  ],
  [{ name: 'clipboard', events: ['Copy', 'Paste'] }],
);

/** Ten events a window, and each can follow each. */
export function completeModel(size: number): Model {
  const ids = Array.from({ length: size }, (_, n) => `event ${n}`);
  return modelOf(
    ids.map((id, n) => event(id, `window ${Math.floor(n / 10)}`, { follows: ids, path: n < 10 ? [] : ['event 0'] })),
    [],
  );
}

export function reportDataOf(findings: ShownFinding[], model = EDITOR, ran = [['Copy', 'Paste', 'Copy', 'Paste']]) {
  const events = model.events.filter(({ kind }) => kind === 'system').map(({ id }) => id);
  const isInfeasible = (tuple: readonly string[]) => tuple.join() === 'Paste,Save';
  const request = { strength: 2, length: 3, listMissing: 1000, isInfeasible };
  const measures = measureAdequacy(events, ran, request);
  const tally = { covered: 3, total: 4, infeasible: 0 };
  return {
    builds: { golden: 'old', candidate: 'new' },
    findings,
    run: {
      flaky: [finding('f1', { summary: 'The banner came late' })],
      unconfirmed: [],
      alreadyThere: [],
      masks: [{ place: 'footer', property: 'text', between: ['at', ''], varies: 'code', example: 'Saved at «12:04»' }],
      stats: { tests: 7, steps: 21, events: 30, seconds: 4 },
      coverage: { events: tally, pairs: measures['t-cover'] },
      pages: [
        { name: 'Editor', route: '/', reached: true },
        { name: 'Settings', route: '/settings', reached: false, reason: 'the budget ran out' },
      ],
      forms: [{ name: 'Publish', page: '/', sent: false, reason: 'it writes to the server' }],
      skipped: [{ event: 'Log out', reason: 'it would end the session' }],
      complete: true,
      adequacy: {
        ...measures,
        strength: 2,
        length: 3,
        groups: model.groups.map(({ name, events }) => ({ name, ...measureAdequacy(events, ran, request) })),
        events: tally,
        rows: { complete: ran.length, total: ran.length },
      },
      pairs: { events, ran },
      testedEvents: [...new Set(ran.flat())],
    },
    gui: { model, graph: collapse(model) },
  } satisfies ReportData;
}

/** Fields that hold guirip's own words. */
const OURS = new Set(['kind', 'gesture', 'varies', 'image']);

/** The data with the text added to each text that an app or its user could have chosen. */
export function tainted<T>(data: T, text: string): T {
  return JSON.parse(JSON.stringify(data), (key, value) =>
    typeof value === 'string' && !OURS.has(key) ? value + text : value,
  );
}
