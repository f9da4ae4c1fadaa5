import { Workers } from '../../src/browser/pool/workers.ts';
import { openBuild } from '../../src/browser/targets/build.ts';
import { parseConfig } from '../../src/config/load.ts';
import { check, rip } from '../../src/index.ts';
import { type Routes, test as withInstance } from './site.ts';

/** Tests share two cores, and no budget may cut one short. */
export const UNHURRIED = { workers: 1, budget: '1h' };

/** For each finding, the labels of its steps and then its summary. */
export const foundIn = ({ findings }) =>
  findings.map(({ steps, summary }) => [...steps.map(({ label }) => label), summary]);

/** Each has labels of its own, since tests with the very same steps share one run. */
export const copiesOf = (recorded, length) =>
  Array.from({ length }, (_, n) => ({
    ...recorded,
    steps: recorded.steps.map((step) => ({ ...step, label: `${step.label} ${n}` })),
  }));

/** For a test of a form that needs neither: trying keys and clearing in each field takes most of its rip. */
export const NO_KEYS = { exclude: ['press *', 'clear *'] };

export const test = withInstance.extend({
  /** Checks the page's faulty build against its golden one, by default with each event once. */
  compare: ({ serve }, use) =>
    use(async (html: string, options = {}, routes?: Routes) => {
      const [golden, faulty] = [await serve(html, routes), await serve(html, routes, true)];
      const { result } = await check(golden.url, faulty.url, { ...UNHURRIED, criterion: 'events', ...options });
      return { ...result, found: foundIn(result), requests: [...golden.requests, ...faulty.requests] };
    }),

  ripped: ({ serve }, use) =>
    use(async (html: string, routes?: Routes, options = {}) =>
      rip((await serve(html, routes)).url, { ...UNHURRIED, ...options }),
    ),

  /** Opens the page in a warm tab. Each call of the result is a test, and gives the texts after each step. */
  drive: async ({ serve }, use) => {
    await using workers = new Workers({ config: parseConfig({ workers: 1 }) });
    await use(async (html: string, routes?: Routes) => {
      const build = await openBuild((await serve(html, routes)).url);
      return (...steps) =>
        workers.run(build, { learn: true, actions: true }, async (session) => {
          for (const step of steps)
            await session.take(typeof step === 'string' ? { gesture: 'click', widget: `button "${step}"` } : step);
          const textsOf = ({ state }) =>
            state.filter(({ role, plain }) => role === 'text' && !plain).map(({ text }) => text);
          const { observations } = session.trace();
          return {
            texts: observations.map(textsOf),
            views: session.views,
            first: session.views[0],
            last: observations.at(-1),
            stuck: session.stuck,
            background: [...workers.shared.background],
          };
        });
    });
  },
});
